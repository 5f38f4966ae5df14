file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
add_executable(topoprint_wasm ${sources})
set_target_properties(topoprint_wasm PROPERTIES OUTPUT_NAME topoprint
                      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/generated)
target_link_libraries(topoprint_wasm PRIVATE topoprint_study embind)
target_compile_options(topoprint_wasm PRIVATE -Os)

# Link at -O1: above it, Emscripten passes flags that the packaged binaryen lacks. We run it ourselves below.
# The package reads the .wasm file itself, so the glue needs no Node branch to trouble bundlers.
target_link_options(topoprint_wasm PRIVATE
  -O1 -Wl,--strip-all,--compress-relocations -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB -sASSERTIONS=0
  --emit-tsd=topoprint.d.ts)

set(features simd exception-handling bulk-memory sign-ext nontrapping-float-to-int mutable-globals reference-types
    multivalue)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET topoprint_wasm POST_BUILD WORKING_DIRECTORY $<TARGET_FILE_DIR:topoprint_wasm>
                   COMMAND ${TOPOPRINT_TOOLCHAIN}/bin/wasm-opt -O2 ${features} topoprint.wasm -o topoprint.wasm)
