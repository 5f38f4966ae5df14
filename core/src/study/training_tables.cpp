#include <algorithm>

#include "study/benchmark_report.hpp"
#include "study/training.hpp"

namespace topoprint {
namespace {

/// Of a training set. Its identities have that many if their images are evenly shared.
std::size_t most_impostor_pairs(const ModelData& model, const std::string& set) {
  const auto record = std::ranges::find(model.trained_on, set, &TrainingSetRecord::name);
  if (record == model.trained_on.end() || record->identities == 0) return 0;
  const std::size_t images = record->checksums.size();
  return images * images * (record->identities - 1) / (2 * record->identities);
}

}  // namespace

std::vector<Table> held_out_tables(const ModelData& model) {
  const auto accepted = [](const std::optional<Acceptance>& at) {
    return at ? percent(at->tar, 1) + " (" + percent(at->far, 3) + ")" : kMissing;
  };
  std::vector<Table> tables;
  for (const Method& method : all_methods()) {
    const auto fitted = model.methods.find(method.name);
    if (fitted == model.methods.end() || fitted->second.held_out.empty()) continue;
    Table& table = tables.emplace_back(
        Table{.title = std::string(method.name) + ", on all pairs of each set, fitted on the others",
              .header = {"Set", "EER %", "FMR1000 %", "TAR (FAR) % at 0.1%", "TAR (FAR) % at 0.01%"}});
    for (const HeldOutResult& set : fitted->second.held_out) {
      const bool has_fmr1000 = supports_rate(most_impostor_pairs(model, set.set), 1e-3);
      table.rows.push_back({set.set, percent(set.eer), has_fmr1000 ? percent(set.fmr1000) : kMissing,
                            accepted(set.at_1e3), accepted(set.at_1e4)});
    }
  }
  return tables;
}

}  // namespace topoprint
