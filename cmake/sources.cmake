# Libraries that are compiled from source, each at one version however it is fetched.
include(FetchContent)

find_path(TOPOPRINT_SOURCES libstb/stb_image.h PATHS ${TOPOPRINT_TOOLCHAIN} ${CMAKE_PREFIX_PATH}
          ${PROJECT_SOURCE_DIR}/.toolchain PATH_SUFFIXES sources NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
if(NOT TOPOPRINT_SOURCES AND TOPOPRINT_TOOLCHAIN)
  set(TOPOPRINT_SOURCES ${TOPOPRINT_TOOLCHAIN}/sources)
elseif(NOT TOPOPRINT_SOURCES)
  set(TOPOPRINT_SOURCES ${PROJECT_BINARY_DIR}/sources)
endif()
cmake_path(SET TOPOPRINT_SOURCES NORMALIZE ${TOPOPRINT_SOURCES}/)

# Sets <package>_source. A Debian machine gets the tarball with this checksum from its own mirror, which it can reach
# even where upstream is closed to it. Any other clones upstream. FETCHCONTENT_SOURCE_DIR_<PACKAGE> overrides both.
function(topoprint_source package checksum repository tag)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${package} override)
  set(folder ${TOPOPRINT_SOURCES}${package})
  if(NOT ${override} AND NOT EXISTS ${folder} AND NOT EXISTS ${FETCHCONTENT_BASE_DIR}/${package}-src)
    message(STATUS "Fetching the source of ${package}")
    execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/fetch-debian-source ${TOPOPRINT_SOURCES} ${package} ${checksum}
                    OUTPUT_QUIET ERROR_QUIET)
  endif()
  if(${override} OR NOT EXISTS ${folder})
    # A folder that does not exist keeps the library's own build out of ours.
    FetchContent_Declare(${package} GIT_REPOSITORY ${repository} GIT_TAG ${tag} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${package})
    set(folder ${${package}_SOURCE_DIR})
  endif()
  set(${package}_source ${folder} PARENT_SCOPE)
endfunction()
