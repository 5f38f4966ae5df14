find_package(benchmark CONFIG REQUIRED)

add_executable(topoprint_bench heap.cpp main.cpp operations.cpp simd_cap.cpp)
target_link_libraries(topoprint_bench PRIVATE topoprint_study benchmark::benchmark)
set_target_properties(topoprint_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# For the tool and for Python.
add_library(simd_cap MODULE simd_cap.cpp)
target_link_libraries(simd_cap PRIVATE hwy::hwy)
add_dependencies(topoprint_bench simd_cap)
