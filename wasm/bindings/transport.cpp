#include "topoprint/transport/sinkhorn.hpp"
#include "values.hpp"

namespace topoprint::js {
namespace {

val transport(const Argument& costs, const Argument& row_masses, const Argument& column_masses,
              const Argument& source) {
  SinkhornOptions options;
  source["epsilon"].read_if_given(options.epsilon);
  source["rounds"].read_if_given(options.rounds);
  source["tolerance"].read_if_given(options.tolerance);
  if (const Argument dustbin = source["dustbin"]; dustbin.given())
    options.dustbin = {dustbin["mass"].as<double>(), dustbin["cost"].as<double>()};
  const Transport result = sinkhorn(costs.as<Grid<float>>(), row_masses.as<std::vector<float>>(),
                                    column_masses.as<std::vector<float>>(), options);
  return object(
      {{"plan", to_js(result.plan)}, {"cost", result.cost}, {"marginalError", result.marginal_error}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(transport) { expose<transport>("sinkhorn"); }

}  // namespace topoprint::js
