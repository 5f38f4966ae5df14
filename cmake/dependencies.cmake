include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)

# Header-only dependencies are private to the library, so its users need none of them.
set(TOPOPRINT_PRIVATE_HEADERS ${libstb_source})

if(EMSCRIPTEN)
  # The toolchain's include folder also holds native C headers, so expose only the folders we use.
  set(linked_headers ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${linked_headers})
  foreach(folder hwy nlohmann)
    file(CREATE_LINK ${TOPOPRINT_TOOLCHAIN}/include/${folder} ${linked_headers}/${folder} SYMBOLIC)
  endforeach()
  list(APPEND TOPOPRINT_PRIVATE_HEADERS ${linked_headers} ${TOPOPRINT_TOOLCHAIN}/include/eigen3)
  enable_language(C)
  add_subdirectory(cmake/wasm-codecs)
else()
  find_package(Threads REQUIRED)
  find_package(JPEG REQUIRED)
  find_package(TIFF 4.5 REQUIRED)
  find_package(SQLite3 REQUIRED)
  if(NOT TARGET SQLite3::SQLite3) # Its name from CMake 4.3 on.
    add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
  endif()
  find_package(hwy CONFIG REQUIRED)
  find_package(Eigen3 CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
  list(APPEND TOPOPRINT_PRIVATE_HEADERS
       $<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>
       $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
