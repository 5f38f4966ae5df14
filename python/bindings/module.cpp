#include "values.hpp"

NB_MODULE(_core, module) {
  using namespace topoprint;
  using namespace topoprint::python;
  nb::set_leak_warnings(false);  // Caches and notebooks hold objects until the process ends.
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      const nb::object type = nb::module_::import_("topoprint._errors").attr("TopoprintError");
      PyErr_SetObject(type.ptr(), type(name_of(error.code()), to_text(error.what())).ptr());
    }
  });
  module.attr("VERSION") = TOPOPRINT_VERSION;
  for (const auto bind :
       {bind_topology, bind_summaries, bind_images, bind_matching, bind_galleries, bind_stages, bind_study})
    bind(module);
}
