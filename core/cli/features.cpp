#include <algorithm>

#include "arrays.hpp"
#include "input.hpp"
#include "output.hpp"
#include "shared_options.hpp"
#include "terminal.hpp"
#include "topoprint/topology/vectorize.hpp"

namespace topoprint::cli {
namespace {

struct Arguments : DiagramArguments {
  std::vector<std::string> images;
  MatrixOutput output;
  VectorOptions vectors;
  std::optional<double> low, high, power;
  int samples = Levels().count;
  int threads = 0;
};

/// One file on its way to a row.
struct Row {
  std::string file;
  std::optional<Array> kept;  ///< The values of a pipe, which cannot be read again.
  Levels levels;
  bool is_8_bit = false;
  int dimensions = 0;
  std::vector<float> features;
};

class Extraction {
 public:
  explicit Extraction(const Arguments& arguments)
      : arguments_(arguments), options_(arguments), execution_(execution_with_progress(arguments.threads)) {
    for (std::string& file : expand_folders(arguments.images)) rows_.push_back({std::move(file)});
  }

  Levels choose_levels() {
    std::vector<Levels> each;
    if (!arguments_.low || !arguments_.high) {
      for_each_row("Finding the range", [](Row& row, Array values, const PersistenceOptions& options) {
        row.levels = default_levels(values, options.mask);
        row.is_8_bit = std::holds_alternative<std::vector<std::uint8_t>>(values.values);
        if (!std::filesystem::is_regular_file(row.file)) row.kept = std::move(values);
      });
      for (const Row& row : rows_) each.push_back(row.levels);
    }
    Levels levels = covering_levels(each, arguments_.low, arguments_.high);
    levels.count = arguments_.samples;
    require(levels.low < levels.high, "--low must be below --high");
    if (!each.empty() && !std::ranges::all_of(rows_, &Row::is_8_bit)) {
      warn("these images span " + level_text(levels.low) + " to " + level_text(levels.high) +
           "; give --low and --high to compare with other runs");
    }
    return levels;
  }

  FeatureMatrix extract(const Levels& levels, const VectorOptions& vectors) {
    feature_names(1, levels, vectors);  // Bad options are no fault of any file.
    for_each_row("Extracting", [&](Row& row, const Array& values, const PersistenceOptions& options) {
      row.dimensions = values.shape.axes;
      row.features = feature_vector(compute_persistence(values, options), levels, vectors);
    });
    FeatureMatrix matrix{.columns =
                             feature_names(std::ranges::max_element(rows_, {}, &Row::dimensions)->dimensions,
                                           levels, vectors)};
    for (Row& row : rows_) {
      row.features.resize(matrix.columns.size());  // Among volumes, an image has no voids.
      matrix.files.push_back(row.file);
      matrix.rows.push_back(std::move(row.features));
    }
    return matrix;
  }

 private:
  /// Drops the rows that fail.
  void for_each_row(std::string_view stage,
                    const std::function<void(Row&, Array, const PersistenceOptions&)>& work) {
    std::vector<std::string> files(rows_.size());
    std::ranges::transform(rows_, files.begin(), &Row::file);
    const auto taken = work_on_each(files, execution_, stage, [&](std::size_t i) {
      Row& row = rows_[i];
      work(row, row.kept ? std::move(*row.kept) : read_values(row.file), options_);
    });
    std::vector<Row> kept(taken.size());
    std::ranges::transform(taken, kept.begin(), [&](std::size_t i) { return std::move(rows_[i]); });
    rows_ = std::move(kept);
  }

  [[nodiscard]] Array read_values(const std::string& file) const {
    Array array = read_array(file);
    auto filtered = filtration_of(array, arguments_.filtration, options_.mask);
    return std::move(filtered ? *filtered : array);
  }

  const Arguments& arguments_;
  LoadedOptions options_;
  Execution execution_;
  std::vector<Row> rows_;
};

int run(const Arguments& arguments) {
  if (!arguments.output.path.empty()) check_output_file(arguments.output.path);
  VectorOptions vectors = arguments.vectors;
  vectors.power = arguments.power.value_or(vectors.power);
  Extraction extraction(arguments);
  arguments.output.write(extraction.extract(extraction.choose_levels(), vectors));
  return kSuccess;
}

}  // namespace

void add_features(Command& tool) {
  const auto arguments = std::make_shared<Arguments>();
  VectorOptions& vectors = arguments->vectors;
  const auto by_default = [](auto value) {
    return " (default: " + shortest(static_cast<double>(value)) + ")";
  };
  Command command = tool.subcommand("features", "Betti curves, persistence images and more: one row an image",
                                    "topoprint features photos --kind image -o features.npy");
  command.list("IMAGE", arguments->images, "Images, stacks or arrays, or folders of them");
  command.choice("--kind", vectors.kind, kVectorKinds, "The summary of each dimension (default: betti)");
  arguments->add_to(command);
  command.number("--low", arguments->low,
                 "The lowest level (default: 0 for integer images, else the lowest value)");
  command.number("--high", arguments->high,
                 "The highest level (default: the top of the bits in use, else the highest value)");
  command.whole("--samples", arguments->samples, 2, 10'000,
                "Levels in a curve" + by_default(arguments->samples));
  command.whole("--depth", vectors.depth, 1, 100, "Landscapes in each dimension" + by_default(vectors.depth));
  command.whole("--bins", vectors.bins, 1, 1'000,
                "Along each axis of a persistence image" + by_default(vectors.bins));
  command.number("--sigma", vectors.sigma, "Of a persistence image's Gaussians (default: half a bin)");
  command.number("--power", arguments->power, "Of a silhouette's weights" + by_default(vectors.power));
  arguments->output.add_to(command);
  add_threads_option(command, arguments->threads);
  command.action(arguments, run);
}

}  // namespace topoprint::cli
