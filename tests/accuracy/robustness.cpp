// Prints the tables under "Outside the lab" in docs/accuracy.md. Usage: SET_DIR... [--not-fingers DIR...]
#include <algorithm>
#include <iostream>

#include "base/parallel.hpp"
#include "fingerprint/vortex/patch.hpp"
#include "study/training.hpp"
#include "support/data.hpp"
#include "support/overlays.hpp"
#include "text/table.hpp"
#include "trials.hpp"

namespace topoprint::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> paths{fs::directory_iterator(folder), {}};
  std::ranges::sort(paths);
  return paths;
}

/// Files are named FINGER_IMPRESSION.
Dataset read_set(const fs::path& folder) {
  const auto paths = files_in(folder);
  Dataset set{.name = folder.filename().string(),
              .images = [paths](std::size_t file) -> Input { return read_gray(paths[file]); }};
  for (const fs::path& path : paths) {
    const std::string stem = path.stem().string();
    set.files.push_back({path.filename().string(), stem.substr(0, stem.rfind('_')), set.files.size()});
  }
  return set;
}

/// The print lies on a sheet with this much room around it, and up to 15 pixels off its middle.
Spoil on_sheet(Pixel room, const std::function<Sheet(int, int)>& sheet) {
  return [=](const GrayImage& print, const GrayImage&, Random& random) {
    const auto off = [&](int middle) { return middle - 15 + static_cast<int>(random.below(31)); };
    return lay_on(sheet(print.width + 2 * room.x, print.height + 2 * room.y), print,
                  {off(room.x), off(room.y)});
  };
}

/// The leftover print lies this share of the image's width to the right.
Spoil with_leftover(float contrast, float offset) {
  return [=](const GrayImage& print, const GrayImage& stranger, Random&) {
    const auto shift = static_cast<int>(offset * static_cast<float>(print.width));
    return lay_on(leftover_sheet(print.width + shift, print.height, stranger, {shift, 0}, contrast), print,
                  {});
  };
}

Spoil patch(int side) {
  return [=](const GrayImage& print, const GrayImage&, Random& random) {
    return cut_patch(print, extract_vortex_print(print), side, random);
  };
}

std::vector<Condition> conditions() {
  std::vector<Condition> all{
      {"Form text",
       on_sheet({60, 110}, [](int w, int h) { return text_sheet(w, h, 22, {8, 42, 76, h - 66, h - 32}); })},
      {"Double-ruled box", on_sheet({40, 40}, [](int w, int h) { return box_sheet(w, h, 20); })},
      {"Wavy background", on_sheet({70, 70}, [](int w, int h) { return wavy_sheet(w, h, 0.35F); })},
      {"Leftover at 15%, beside", with_leftover(0.15F, 1)},
      {"Leftover at 30%, beside", with_leftover(0.3F, 1)},
      {"Leftover at 30%, half under", with_leftover(0.3F, 0.4F)}};
  for (const bool both : {false, true}) {
    for (const int side : {96, 128, 160})
      all.push_back({"Patch of " + std::to_string(side) + (both ? ", with a patch" : ", with a whole"),
                     patch(side), both, false});
  }
  return all;
}

std::string share(std::size_t part, std::size_t whole, int decimals) {
  return percent(static_cast<double>(part) / static_cast<double>(std::max<std::size_t>(whole, 1)), decimals);
}

Table table_of_spoilt_prints(const std::vector<Dataset>& sets) {
  ModelData model;
  std::vector<ModelData> without_each;
  train(model, sets, {&find_method("vortex")}, {}, {}, &without_each);
  require(!without_each.empty(), "give at least two sets");
  const auto rows = conditions();
  std::vector<Tally> totals(rows.size());
  std::vector<Tally> last(rows.size());
  for (std::size_t set = 0; set < sets.size(); ++set) {
    const Trials trials(sets[set], without_each[set]);
    for (std::size_t row = 0; row < rows.size(); ++row) totals[row] += last[row] = trials.run(rows[row]);
  }
  Table table{"Percent, each set judged by weights and a calibration from the others",
              {"Both images have", "Impostor pairs", "False at 0.01", "False at 0.1", "Owners accepted",
               "In " + sets.back().name}};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Tally& all = totals[row];
    table.rows.push_back({rows[row].name, std::to_string(all.impostors),
                          share(all.false_at_default, all.impostors, 3),
                          share(all.false_at_1e3, all.impostors, 3), share(all.accepted, all.owners, 1),
                          share(last[row].accepted, last[row].owners, 1)});
  }
  return table;
}

Table table_of_other_pictures(std::span<const std::string> folders) {
  Table table{"Pictures that are no finger", {"Folder", "Pictures", "Taken for a print"}};
  for (const std::string& folder : folders) {
    const auto paths = files_in(folder);
    std::vector<int> taken(paths.size());
    parallel_for(paths.size(), {}, "Extracting", [&](std::size_t i) {
      const GrayImage image = read_gray(paths[i]);
      taken[i] = error_of([&] { extract_vortex_print(image); }) ? 0 : 1;
    });
    table.rows.push_back({fs::path(folder).filename().string(), std::to_string(paths.size()),
                          std::to_string(std::ranges::count(taken, 1))});
  }
  return table;
}

}  // namespace
}  // namespace topoprint::test

int main(int count, char** values) try {
  using namespace topoprint;
  const std::vector<std::string> arguments(values + 1, values + count);
  const auto split = std::ranges::find(arguments, "--not-fingers");
  std::vector<Dataset> sets;
  std::transform(arguments.begin(), split, std::back_inserter(sets), test::read_set);
  if (!sets.empty()) std::cout << table_text(test::table_of_spoilt_prints(sets)) << '\n';
  if (split != arguments.end())
    std::cout << table_text(test::table_of_other_pictures({split + 1, arguments.end()}));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
