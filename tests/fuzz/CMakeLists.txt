# Needs Clang, and TOPOPRINT_SANITIZE to find more than crashes. `make fuzz` builds and runs every target.
foreach(library topoprint topoprint_study)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_include_directories(${name} PRIVATE ../core)
  target_link_libraries(${name} PRIVATE topoprint_study TIFF::TIFF)
  # Only the library's branches guide the search, so the target itself is not instrumented.
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
find_package(ZLIB REQUIRED)
target_link_libraries(template_fuzz PRIVATE ZLIB::ZLIB)

add_executable(write_seeds write_seeds.cpp)
target_include_directories(write_seeds PRIVATE ../core)
target_link_libraries(write_seeds PRIVATE topoprint_study TIFF::TIFF)
target_link_options(write_seeds PRIVATE -fsanitize=fuzzer-no-link)
