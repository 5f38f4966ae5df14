# Sets TOPOPRINT_LIBRARIES and TOPOPRINT_PRIVATE_HEADERS. Those are private to the library, so its users need none of
# the headers. What the machine lacks is fetched at a pinned version, and named in TOPOPRINT_FETCHED.
include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)

# stb_image 2.30
topoprint_source(libstb a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
                 https://github.com/nothings/stb.git 5c205738c191bcb0abc65c4febfa9bd25ff35234)
set(TOPOPRINT_PRIVATE_HEADERS ${libstb_source})

if(NOT EMSCRIPTEN)
  find_package(JPEG QUIET)
  find_package(TIFF 4.5 QUIET)
endif()
if(JPEG_FOUND AND TIFF_FOUND)
  set(TOPOPRINT_LIBRARIES JPEG::JPEG TIFF::TIFF)
else()
  enable_language(C)
  add_subdirectory(cmake/codecs)
  set(TOPOPRINT_LIBRARIES tiff jpeg)
  list(APPEND TOPOPRINT_FETCHED libtiff libjpeg-turbo)
endif()

if(EMSCRIPTEN)
  # The toolchain's include folder also holds native C headers, so expose only the folders we use.
  set(linked_headers ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${linked_headers})
  foreach(folder hwy nlohmann)
    file(CREATE_LINK ${TOPOPRINT_TOOLCHAIN}/include/${folder} ${linked_headers}/${folder} SYMBOLIC)
  endforeach()
  list(APPEND TOPOPRINT_PRIVATE_HEADERS ${linked_headers} ${TOPOPRINT_TOOLCHAIN}/include/eigen3)
  return()
endif()

# GoogleTest prefers the flag, so without this a second configure would add it and compile everything again.
set(THREADS_PREFER_PTHREAD_FLAG ON)

find_package(Eigen3 CONFIG QUIET)
if(Eigen3_FOUND)
  list(APPEND TOPOPRINT_PRIVATE_HEADERS $<TARGET_PROPERTY:Eigen3::Eigen,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  topoprint_source(eigen3 b4c198460eba6f28d34894e3a5710998818515104d6e74e5cc331ce31e46e626
                   https://gitlab.com/libeigen/eigen.git 3.4.0)
  list(APPEND TOPOPRINT_PRIVATE_HEADERS ${eigen3_source})
endif()

find_package(nlohmann_json CONFIG QUIET)
if(nlohmann_json_FOUND)
  list(APPEND TOPOPRINT_PRIVATE_HEADERS $<TARGET_PROPERTY:nlohmann_json::nlohmann_json,INTERFACE_INCLUDE_DIRECTORIES>)
else()
  topoprint_source(nlohmann-json3 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406
                   https://github.com/nlohmann/json.git v3.11.3)
  list(APPEND TOPOPRINT_PRIVATE_HEADERS ${nlohmann-json3_source}/include)
endif()

find_package(hwy CONFIG QUIET)
if(NOT hwy_FOUND)
  topoprint_source(highway 7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343
                   https://github.com/google/highway.git 1.2.0)
  add_library(highway STATIC ${highway_source}/hwy/abort.cc ${highway_source}/hwy/aligned_allocator.cc
              ${highway_source}/hwy/per_target.cc ${highway_source}/hwy/targets.cc)
  set_target_properties(highway PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(highway SYSTEM PUBLIC ${highway_source})
  add_library(hwy::hwy ALIAS highway)
  list(APPEND TOPOPRINT_FETCHED Highway)
endif()

find_package(SQLite3 QUIET)
if(NOT SQLite3_FOUND)
  FetchContent_Declare(sqlite URL https://www.sqlite.org/2024/sqlite-amalgamation-3460100.zip
                       URL_HASH SHA256=77823cb110929c2bcb0f5d48e4833b5c59a8a6e40cdea3936b99e199dbbe5784)
  FetchContent_MakeAvailable(sqlite)
  enable_language(C)
  add_library(sqlite STATIC ${sqlite_SOURCE_DIR}/sqlite3.c)
  set_target_properties(sqlite PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(sqlite SYSTEM PUBLIC ${sqlite_SOURCE_DIR})
  target_compile_definitions(sqlite PRIVATE SQLITE_OMIT_LOAD_EXTENSION)
  target_compile_options(sqlite PRIVATE -w -O2)
  add_library(SQLite3::SQLite3 ALIAS sqlite)
  list(APPEND TOPOPRINT_FETCHED SQLite)
elseif(NOT TARGET SQLite3::SQLite3) # Its name from CMake 4.3 on.
  add_library(SQLite3::SQLite3 ALIAS SQLite::SQLite3)
endif()

find_package(Threads REQUIRED)
list(APPEND TOPOPRINT_LIBRARIES hwy::hwy SQLite3::SQLite3 Threads::Threads)
