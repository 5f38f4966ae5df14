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

# stb_image 2.30
topoprint_source(libstb a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
                 https://github.com/nothings/stb.git 5c205738c191bcb0abc65c4febfa9bd25ff35234)

if(EMSCRIPTEN)
  topoprint_source(tiff 2b8b5c4e79cb2a4651796602e45d6179b7f18bc283feab417b8e881ef7e81862
                   https://gitlab.com/libtiff/libtiff.git v4.7.0)
  topoprint_source(libjpeg-turbo 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
                   https://github.com/libjpeg-turbo/libjpeg-turbo.git 2.1.5)
  topoprint_source(zlib 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
                   https://github.com/madler/zlib.git v1.3.1)
endif()
