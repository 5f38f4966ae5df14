find_package(GTest CONFIG REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS core/support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC core)
target_compile_definitions(test_support PRIVATE TOPOPRINT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC topoprint_study GTest::gtest nlohmann_json::nlohmann_json
                      JPEG::JPEG TIFF::TIFF)

# One program a module, so that work on a module rebuilds and runs its tests alone.
foreach(module base image text codecs topology transport learn fingerprint iris synthetic matching study store)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/${module}/*.cpp)
  if(sources)
    add_executable(${module}_test ${sources})
    target_link_libraries(${module}_test PRIVATE test_support GTest::gtest_main)
    add_test(NAME ${module} COMMAND ${module}_test --gtest_brief=1)
  endif()
endforeach()

# The rates of docs/photos.md.
add_executable(photo_rates accuracy/photos.cpp)
target_link_libraries(photo_rates PRIVATE test_support)

# The figures of docs/templates.md.
add_executable(search_rates accuracy/search.cpp)
target_link_libraries(search_rates PRIVATE test_support)

# "Outside the lab" in docs/accuracy.md.
add_executable(robustness_rates accuracy/robustness.cpp accuracy/trials.cpp)
target_link_libraries(robustness_rates PRIVATE test_support)
