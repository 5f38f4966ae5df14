find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH
          HINTS ${TOPOPRINT_TOOLCHAIN}/include ${PROJECT_SOURCE_DIR}/.toolchain/include)
if(NOT STB_INCLUDE_DIR)
  include(FetchContent)
  FetchContent_Declare(stb GIT_REPOSITORY https://github.com/nothings/stb.git
                       GIT_TAG 5736b15f7ea0ffb08dd38af21067c314d6a3aae9)
  FetchContent_MakeAvailable(stb)
  set(STB_INCLUDE_DIR ${stb_SOURCE_DIR} CACHE PATH "" FORCE)
endif()

# Header-only dependencies are private to the library, so its users need none of them.
set(TOPOPRINT_PRIVATE_HEADERS ${STB_INCLUDE_DIR})

if(EMSCRIPTEN)
  # The toolchain's include folder also holds native C headers, so expose only the folders we use.
  set(linked_headers ${PROJECT_BINARY_DIR}/headers)
  file(MAKE_DIRECTORY ${linked_headers})
  foreach(folder hwy nlohmann)
    file(CREATE_LINK ${TOPOPRINT_TOOLCHAIN}/include/${folder} ${linked_headers}/${folder} SYMBOLIC)
  endforeach()
  list(APPEND TOPOPRINT_PRIVATE_HEADERS ${linked_headers} ${TOPOPRINT_TOOLCHAIN}/include/eigen3)
else()
  find_package(Threads REQUIRED)
  find_package(TIFF REQUIRED)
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
