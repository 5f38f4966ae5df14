include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(JPEG)
find_dependency(TIFF)
find_dependency(SQLite3)
if(NOT TARGET SQLite3::SQLite3) # Its name from CMake 4.3 on.
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()
find_dependency(hwy CONFIG)

include(${CMAKE_CURRENT_LIST_DIR}/topoprint-targets.cmake)
