file(GLOB other_sources CONFIGURE_DEPENDS bindings/*.cpp)
set(matching_sources ${other_sources})
list(FILTER matching_sources INCLUDE REGEX "/(images|matching|paper|photo|synthetic|templates|values|vortex)\\.cpp$")
list(REMOVE_ITEM other_sources ${matching_sources})
foreach(group matching other)
  add_library(${group}_bindings OBJECT ${${group}_sources})
  target_link_libraries(${group}_bindings PUBLIC topoprint_study embind)
  target_compile_options(${group}_bindings PRIVATE -Os)
endforeach()

set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals reference-types
    multivalue)
list(TRANSFORM features PREPEND --enable-)

function(add_module target name)
  add_executable(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/generated)
  target_link_libraries(${target} PRIVATE ${ARGN})
  # Link at -O1: above it, Emscripten passes flags that the packaged binaryen lacks. We run it ourselves below.
  # The package reads the .wasm file itself, so the glue needs no Node branch to trouble bundlers.
  target_link_options(${target} PRIVATE
    -O1 -Wl,--strip-all,--compress-relocations -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sASSERTIONS=0)
  add_custom_command(TARGET ${target} POST_BUILD WORKING_DIRECTORY $<TARGET_FILE_DIR:${target}>
                     COMMAND ${TOPOPRINT_TOOLCHAIN}/bin/wasm-opt -O2 ${features} ${name}.wasm -o ${name}.wasm)
endfunction()

add_module(topoprint_wasm topoprint matching_bindings other_bindings)
target_link_options(topoprint_wasm PRIVATE --emit-tsd=topoprint.d.ts)

# A smaller download for a page that only compares images. At -O1 imports keep their names, so one glue serves both.
add_module(topoprint_matching_wasm topoprint-matching matching_bindings)
