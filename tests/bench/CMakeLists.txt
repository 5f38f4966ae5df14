find_package(benchmark CONFIG REQUIRED)

add_executable(topoprint_bench heap.cpp main.cpp operations.cpp)
target_link_libraries(topoprint_bench PRIVATE topoprint_study benchmark::benchmark)
set_target_properties(topoprint_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
