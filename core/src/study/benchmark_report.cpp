#include "study/benchmark_report.hpp"

#include <algorithm>

#include "matching/paper_methods.hpp"

namespace topoprint {
namespace {

std::string headline_of(const BenchmarkResult& result) {
  const MethodResult& first = result.methods.front();
  const std::string protocol =
      result.given_pairs ? "in the given list"
                         : "under the " + std::string(name_in(kProtocols, result.protocol)) + " protocol";
  return std::to_string(result.files.size()) + " images of " + std::to_string(result.identities) +
         " identities " + protocol + ": " + std::to_string(first.genuine_pairs) + " genuine and " +
         std::to_string(first.impostor_pairs) + " impostor test pairs.";
}

/// Those that rest on the paper's features fail together, and are named as one if they are many.
std::string methods_text(std::vector<std::string_view> names) {
  const auto is_the_papers = [](std::string_view name) {
    return std::ranges::count(find_method(name).needs, &kPaperExtractor) > 0;
  };
  const auto is_in_group = [](std::string_view name) {
    return find_method(name).group == MethodGroup::paper;
  };
  if (std::ranges::count_if(names, is_in_group) > 2) {
    std::erase_if(names, is_the_papers);
    names.insert(names.begin(), "the paper's methods");
  }
  std::string text;
  for (const std::string_view name : names) text.append(text.empty() ? "" : ", ").append(name);
  return text;
}

std::vector<std::string> notes_of(const BenchmarkResult& result, const ReportOptions& options) {
  std::vector<std::string> notes = figure_notes(result.methods, result.eer_rule);
  if (options.compare_paper) {
    notes.emplace_back(
        "The paper's text gives no figures for its other ablations or its PCA control. Of that control "
        "it says that AUC changes little, and that Betti curves stay ahead at a FAR of 0.1%.");
  }
  return notes;
}

std::vector<std::string> warnings_of(const BenchmarkResult& result) {
  std::vector<std::string> warnings;
  if (!result.in_training_set.empty()) {
    warnings.push_back("The model was trained on " + std::to_string(result.in_training_set.size()) +
                       " of these images, so figures that use its weights or thresholds are optimistic.");
  }
  for (const Failure& failure : result.failures)
    warnings.push_back(failure_warning(failure, "scores lowest against everything"));
  for (const auto& group : result.duplicates)
    warnings.push_back(same_image_warning(names_of(result.files, group)));
  return warnings;
}

}  // namespace

std::string failure_warning(const Failure& failure, std::string_view consequence) {
  const std::string where =
      failure.methods.empty() ? ", and " : " under " + methods_text(failure.methods) + ", and there ";
  return (failure.file + " failed" + where).append(consequence).append(": " + failure.cause);
}

Report report_of(const BenchmarkResult& result, const ReportOptions& options) {
  return {.title = "Topoprint benchmark" + (options.title.empty() ? "" : ": " + options.title),
          .headline = headline_of(result),
          .warnings = warnings_of(result),
          .tables = benchmark_tables(result, options),
          .notes = notes_of(result, options),
          .plots_html = plots_html(result.methods),
          .summary_json = summary_json(result, options),
          .score_files = score_files(result),
          .superseded = every_score_file()};
}

}  // namespace topoprint
