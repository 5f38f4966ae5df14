#include <new>

#include "command.hpp"
#include "terminal.hpp"

int main(int count, char** arguments) {
  using namespace topoprint::cli;
  try {
    const int status = Command::run(count, arguments, [](Command& tool) {
      for (const auto add : {add_verify, add_identify, add_extract, add_enrol, add_gallery, add_quality,
                             add_diagram, add_features, add_distance, add_enhance, add_benchmark,
                             add_evaluate, add_train, add_iris, add_synth})
        add(tool);
    });
    finish_printing();
    return status;
  } catch (const std::bad_alloc&) {
    warn("out of memory; try a smaller input or fewer --threads");
  } catch (const std::exception& error) {
    warn(error.what());
  }
  return kFailure;
}
