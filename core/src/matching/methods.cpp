#include "matching/methods.hpp"

#include <set>

#include "topoprint/base/names.hpp"

namespace topoprint {

const Method& find_method(std::string_view name) { return find_named(all_methods(), name, "method"); }

MethodList select_methods(std::span<const std::string> names, bool with_controls) {
  // The table is one array, so pointers sort in its order.
  std::set<const Method*> chosen;
  const auto add_group = [&](MethodGroup group) {
    for (const Method& method : all_methods()) {
      if (method.group == group) chosen.insert(&method);
    }
  };
  using enum MethodGroup;
  if (names.empty()) std::ranges::for_each(std::array{standard, paper}, add_group);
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
  const MethodList methods(chosen.begin(), chosen.end());
  const FeatureSet needs = needs_of(methods);
  require(needs == feature::kIris || (needs & feature::kIris) == 0,
          "iris and fingerprint methods cannot share one run");
  return methods;
}

MethodList with_inputs(const MethodList& methods) {
  std::set<const Method*> chosen(methods.begin(), methods.end());
  for (const Method* method : methods) {
    for (const auto input : method->inputs) chosen.insert(&find_method(input));
  }
  return {chosen.begin(), chosen.end()};
}

FeatureSet needs_of(const MethodList& methods) {
  FeatureSet needs = 0;
  for (const Method* method : methods) needs |= method->needs;
  return needs;
}

}  // namespace topoprint
