find_package(CLI11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(topoprint_cli ${sources})
set_target_properties(topoprint_cli PROPERTIES OUTPUT_NAME topoprint RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(topoprint_cli PRIVATE TOPOPRINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(topoprint_cli PRIVATE topoprint_study CLI11::CLI11)
