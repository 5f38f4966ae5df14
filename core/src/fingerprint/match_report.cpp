#include "fingerprint/match_report.hpp"

#include <functional>

#include "fingerprint/vortex/skin.hpp"
#include "image/resample.hpp"
#include "text/html.hpp"
#include "topoprint/image/decode.hpp"

namespace topoprint {
namespace {

using namespace vortex;

/// In units of the drawing. Pictures have half as many pixels again, to stay sharp when enlarged.
constexpr int kPanel = 360;
constexpr int kPanelPixels = 540;
constexpr int kGap = 20;
constexpr int kLine = 22;
/// Blue and orange stay apart for colour-blind readers.
constexpr std::string_view kBlue = "#0072b2";
constexpr std::string_view kOrange = "#e66100";

std::string base64(const std::vector<std::uint8_t>& bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - i);
    unsigned group = 0;
    for (std::size_t k = 0; k < count; ++k) group |= unsigned{bytes[i + k]} << (16 - 8 * k);
    for (std::size_t k = 0; k < 4; ++k) text += k <= count ? kDigits[group >> (18 - 6 * k) & 63] : '=';
  }
  return text;
}

using Attributes = std::initializer_list<std::pair<std::string_view, float>>;

std::string element(std::string_view tag, Attributes numbers, const std::string& rest = "",
                    const std::string& content = "") {
  std::string text = "<" + std::string(tag);
  for (const auto& [name, value] : numbers) text += " " + std::string(name) + "=\"" + fixed(value, 1) + "\"";
  return text + (rest.empty() ? "" : " " + rest) + ">" + content + "</" + std::string(tag) + ">\n";
}

std::string paint(std::string_view attribute, std::string_view colour) {
  return std::string(attribute) + "=\"" + std::string(colour) + "\"";
}

/// A file's name may hold control characters and bytes that are not UTF-8, and XML allows neither.
std::string xml_text(std::string text) {
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  return escape_html(Json::parse(to_line(text)).get<std::string>());
}

/// From 0 to 1: how much of a ridge the print has at a place of its image.
float ink_at(const VortexPrint& print, Point place, bool negative = false) {
  const WaveSample sample = wave_at(print.wave, kCoarseStep * print.wave_placement.to_grid(place), compass());
  return ramp(quality_of(sample), 0, 0.3F) *
         ramp((negative ? -1.0F : 1.0F) * compass()[2 * sample.phase].x, 0.5F, -0.7F);
}

/// A square of the drawing that shows a print.
class Panel {
 public:
  Panel(const VortexPrint& print, int column) : left_(static_cast<float>(kGap + column * (kPanel + kGap))) {
    const Point extent = print.wave_placement.step * point_at(print.wave.width, print.wave.height);
    const float side = 1.06F * std::max(extent.x, extent.y);
    view_ = {print.wave_placement.origin + 0.5F * (extent - Point{side, side}), side / kPanel};
  }

  [[nodiscard]] Point to_drawing(const Vortex& vortex) const {
    return Point{left_, kTop} + view_.to_grid({vortex.x, vortex.y});
  }

  [[nodiscard]] std::string box(std::string_view tag, const std::string& rest) const {
    return element(tag, {{"x", left_}, {"y", kTop}, {"width", kPanel}, {"height", kPanel}}, rest);
  }

  /// `lightness_at` gives 0 to 1 for each place of the print's image.
  [[nodiscard]] std::string image(const std::function<float(Point)>& lightness_at) const {
    Grid<std::uint8_t> pixels(kPanelPixels, kPanelPixels);
    for (int y = 0; y < kPanelPixels; ++y) {
      for (int x = 0; x < kPanelPixels; ++x) {
        const Point place =
            view_.to_image(float{kPanel} / kPanelPixels * (point_at(x, y) + Point{0.5F, 0.5F}));
        pixels(x, y) = static_cast<std::uint8_t>(255 * ramp(lightness_at(place), 0, 1));
      }
    }
    return box("image", "href=\"data:image/png;base64," + base64(encode_png(pixels)) + "\"");
  }

  /// An inner drawing clips a long title to the panel.
  [[nodiscard]] std::string title(const std::string& text) const {
    return element("svg", {{"x", left_}, {"width", kPanel}, {"height", kTop}}, "",
                   element("text", {{"y", kTop - 10}}, "", xml_text(text)));
  }

  static constexpr float kTop = 36;

 private:
  float left_;
  GridPlacement view_;
};

std::string draw_print(const ComparedPrint& side, const Panel& panel) {
  return panel.title(side.name + (side.picture ? "" : " (redrawn)")) + panel.image([&](Point place) {
    if (!side.picture) return 1 - 0.6F * ink_at(side.print, place);
    if (!side.picture->contains(nearest(place.x), nearest(place.y))) return 1.0F;
    // Lightened, so that the marks stand out.
    return 0.3F + 0.7F / 255 * sample_bilinear(*side.picture, place.x, place.y);
  });
}

std::string draw_vortices(const VortexPrint& print, const Panel& panel, const VortexMatch& match,
                          int VortexPair::* side) {
  std::string marks;
  for (int i = 0; i < std::ssize(print.vortices); ++i) {
    const bool paired = std::ranges::find(match.pairs, i, side) != match.pairs.end();
    const Point centre = panel.to_drawing(print.vortices[i]);
    marks += element(
        "circle", {{"cx", centre.x}, {"cy", centre.y}, {"r", 2 + 3 * print.vortices[i].weight}},
        paired ? paint("fill", kBlue) : "fill=\"none\" stroke-width=\"1.5\" " + paint("stroke", kOrange));
  }
  return marks;
}

std::string draw_overlay(const VortexPrint& a, const VortexPrint& b, const VortexMatch& match) {
  const Panel panel(a, 2);
  if (!match.aligned) return panel.title("No alignment was found");
  const auto warp_x = map_pixels([](Point place) { return place.x; }, match.warp);
  const auto warp_y = map_pixels([](Point place) { return place.y; }, match.warp);
  const auto layer = [&](const std::string& id, std::string_view colour,
                         const std::function<float(Point)>& ink) {
    return element("mask", {}, "id=\"" + id + "\"", panel.image(ink)) +
           panel.box("rect", paint("fill", colour) + " mask=\"url(#" + id +
                                 ")\" style=\"mix-blend-mode:multiply\" opacity=\"0.8\"");
  };
  return panel.title("First in blue, second in orange, both in black") +
         layer("first", kBlue, [&](Point place) { return ink_at(a, place); }) +
         layer("second", kOrange, [&](Point place) {
           const Point cell = match.placement.to_grid(place);
           if (!warp_x.contains(nearest(cell.x), nearest(cell.y))) return 0.0F;
           return ink_at(b,
                         {sample_bilinear(warp_x, cell.x, cell.y), sample_bilinear(warp_y, cell.x, cell.y)},
                         match.negative);
         });
}

}  // namespace

std::string match_svg(const ComparedPrint& a, const ComparedPrint& b, const VortexMatch& match,
                      const std::string& caption) {
  const Panel first(a.print, 0);
  const Panel second(b.print, 1);
  std::string body = draw_print(a, first) + draw_print(b, second) + draw_overlay(a.print, b.print, match);
  for (const VortexPair& pair : match.pairs) {
    const Point from = first.to_drawing(a.print.vortices[pair.a]);
    const Point to = second.to_drawing(b.print.vortices[pair.b]);
    body += element("line",
                    {{"x1", from.x},
                     {"y1", from.y},
                     {"x2", to.x},
                     {"y2", to.y},
                     {"opacity", 0.15F + 0.4F * pair.strength}},
                    paint("stroke", kBlue));
  }
  body += draw_vortices(a.print, first, match, &VortexPair::a) +
          draw_vortices(b.print, second, match, &VortexPair::b);

  float bottom = Panel::kTop + kPanel;
  const std::string text = caption + "Paired vortices (" + std::to_string(match.pairs.size()) +
                           ") are blue dots, and the others orange rings.\n";
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = text.find('\n', start);
    bottom += kLine;
    body += element("text", {{"x", kGap}, {"y", bottom}}, "", escape_html(text.substr(start, end - start)));
    start = end + 1;
  }
  const std::string size = std::to_string(3 * kPanel + 4 * kGap) + " " + fixed(bottom + kGap, 0);
  return element(
      "svg", {},
      R"(xmlns="http://www.w3.org/2000/svg" font-family="sans-serif" font-size="14" viewBox="0 0 )" + size +
          "\"",
      element("title", {}, "", xml_text(a.name + " and " + b.name)) +
          element("rect", {}, R"(width="100%" height="100%" fill="#fff")") + body);
}

Json match_json(const VortexPrint& a, const VortexPrint& b, const VortexMatch& match) {
  const auto number = [](float value) { return to_json(std::vector{value}).front(); };
  const auto place = [](const auto& point) { return to_json(std::vector{point.x, point.y}); };
  Json json{{"pose", nullptr}, {"pairs", Json::array()}, {"evidence", Json::object()}};
  if (match.aligned)
    json["pose"] = {{"rotation", number(match.pose.rotation)},
                    {"scale", number(match.pose.scale)},
                    {"shift", place(match.pose.shift)}};
  for (const VortexPair& pair : match.pairs)
    json["pairs"].push_back({{"a", place(a.vortices[pair.a])},
                             {"b", place(b.vortices[pair.b])},
                             {"strength", number(pair.strength)}});
  for (std::size_t i = 0; i < kVortexEvidenceCount; ++i)
    json["evidence"][kVortexEvidenceNames[i]] = number(match.evidence[i]);
  return json;
}

}  // namespace topoprint
