# Compiles a file under datasets/ into a target, as `std::string_view topoprint::embedded::<name>()`.
function(topoprint_embed target name file)
  set(path ${PROJECT_SOURCE_DIR}/datasets/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "base/embedded.hpp"
std::string_view topoprint::embedded::@name@() { return R"embedded(@text@)embedded"; }
]])
  target_sources(${target} PRIVATE ${source})
endfunction()
