find_package(CLI11 CONFIG QUIET)
if(NOT CLI11_FOUND)
  topoprint_source(cli11 0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292
                   https://github.com/CLIUtils/CLI11.git v2.4.1)
  add_library(CLI11::CLI11 INTERFACE IMPORTED)
  target_include_directories(CLI11::CLI11 INTERFACE ${cli11_source}/include)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(topoprint_cli ${sources})
set_target_properties(topoprint_cli PROPERTIES OUTPUT_NAME topoprint RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(topoprint_cli PRIVATE TOPOPRINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(topoprint_cli PRIVATE topoprint_study CLI11::CLI11)
