#include "matching/methods.hpp"

#include <algorithm>
#include <set>

#include "matching/iris_methods.hpp"
#include "matching/paper_methods.hpp"
#include "matching/vortex_methods.hpp"

namespace topoprint {
namespace {

bool has_mirrored(const Specimen& specimen) {
  return std::ranges::any_of(specimen.captures, [](const Features& one) { return one.capture.mirrored; });
}

struct Try {
  const Features* a = nullptr;
  const Features* b = nullptr;
  std::vector<float> values;
};

/// The strongest first.
std::vector<Try> try_each_pair(const Method& method, const Specimen& a, const Specimen& b) {
  // Mirroring both sides tells nothing new. Content chooses the side that stays, so that order is immaterial.
  const bool both_mirrored = has_mirrored(a) && has_mirrored(b);
  const bool a_stays = a.checksum < b.checksum;
  const auto takes_part = [&](const Features& one, bool stays) {
    return one.has(method.needs) && !(both_mirrored && stays && one.capture.mirrored);
  };
  std::vector<Try> tries;
  for (const Features& first : a.captures) {
    for (const Features& second : b.captures) {
      if (!takes_part(first, a_stays) || !takes_part(second, !a_stays)) continue;
      tries.push_back({&first, &second, std::vector<float>(method.width)});
      method.compare(first, second, tries.back().values.data());
    }
  }
  std::ranges::stable_sort(tries, std::greater(), [&](const Try& one) {
    return method.strength != nullptr ? method.strength(one.values.data()) : one.values[0];
  });
  return tries;
}

}  // namespace

const std::vector<Method>& all_methods() {
  static const std::vector<Method> table = [] {
    std::vector<Method> rows{vortex_method()};
    for (const auto& more : {paper_methods(), vortex_ablations(), iris_methods()})
      rows.insert(rows.end(), more.begin(), more.end());
    return rows;
  }();
  return table;
}

const Method& find_method(std::string_view name) { return find_named(all_methods(), name, "method"); }

const Method& default_method(const Modality& modality) {
  return find_method(modality.default_methods.front());
}

MethodList select_methods(std::span<const std::string> names, bool with_controls) {
  // The table is one array, so pointers sort in its order.
  std::set<const Method*> chosen;
  const auto add_group = [&](MethodGroup group) {
    for (const Method& method : all_methods()) {
      if (method.group == group) chosen.insert(&method);
    }
  };
  using enum MethodGroup;
  for (const std::string& name : names) {
    if (name == "paper") {
      add_group(paper);
    } else if (name == "all") {
      std::ranges::for_each(std::array{standard, paper, ablation}, add_group);
      if (with_controls) add_group(control);
    } else {
      chosen.insert(&find_method(name));
    }
  }
  require(std::ranges::adjacent_find(chosen, std::not_equal_to(), &Method::modality) == chosen.end(),
          "iris and fingerprint methods cannot share one run");
  return {chosen.begin(), chosen.end()};
}

MethodList with_inputs(const MethodList& methods) {
  std::set<const Method*> chosen(methods.begin(), methods.end());
  for (const Method* method : methods) {
    for (const auto input : method->inputs) chosen.insert(&find_method(input));
  }
  return {chosen.begin(), chosen.end()};
}

ExtractorList needs_of(const MethodList& methods) {
  ExtractorList needs;
  for (const Method* method : methods) {
    for (const Extractor* extractor : method->needs) {
      if (std::ranges::count(needs, extractor) == 0) needs.push_back(extractor);
    }
  }
  return needs;
}

PairScore scorer_of(const Method& method, const Parameters& parameters) {
  if (method.scorer != nullptr) return method.scorer(parameters);
  return [](const Evidence& evidence) { return evidence.measured[0]; };
}

BestPair compare_captures(const Method& method, const Specimen& a, const Specimen& b, float* measured) {
  BestPair best{&a.captures.front(), &b.captures.front(), 1};
  if (method.compare == nullptr) return best;
  if (a.captures.size() == 1 && b.captures.size() == 1) {
    method.compare(*best.a, *best.b, measured);
    return best;
  }
  const std::vector<Try> tries = try_each_pair(method, a, b);
  // Two images of several fingers could share a print that was left on the platen. So two fingers must
  // agree, and the second strongest pair speaks for them.
  const auto second = std::ranges::find_if(
      tries, [&](const Try& other) { return other.a != tries[0].a && other.b != tries[0].b; });
  const bool one_is_single = has_mirrored(a) || has_mirrored(b);
  const Try& chosen = second == tries.end() || one_is_single ? tries[0] : *second;
  std::ranges::copy(chosen.values, measured);
  return {chosen.a, chosen.b, tries.size()};
}

}  // namespace topoprint
