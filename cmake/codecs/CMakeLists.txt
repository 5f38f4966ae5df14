# libtiff, libjpeg-turbo and zlib, for WebAssembly and for a machine that lacks them. Their own builds would spend
# minutes probing the platform, and would add their encoders to the download, so their decoders are compiled directly.
topoprint_source(tiff 2b8b5c4e79cb2a4651796602e45d6179b7f18bc283feab417b8e881ef7e81862
                 https://gitlab.com/libtiff/libtiff.git v4.7.0)
topoprint_source(libjpeg-turbo 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
                 https://github.com/libjpeg-turbo/libjpeg-turbo.git 2.1.5)
topoprint_source(zlib 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
                 https://github.com/madler/zlib.git v1.3.1)

function(codec_library name folder prefix)
  list(TRANSFORM ARGN REPLACE ".+" "${folder}/${prefix}\\0.c" OUTPUT_VARIABLE sources)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${folder} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name} PRIVATE -w $<$<BOOL:${EMSCRIPTEN}>:-Oz>)
endfunction()

codec_library(zlib ${zlib_source} "" adler32 inffast inflate inftrees zutil)
target_compile_definitions(zlib PRIVATE NO_GZIP)

set(jpeg ${libjpeg-turbo_source})
set(JPEG_LIB_VERSION 62)
set(VERSION 2.1.5)
set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
set(BITS_IN_JSAMPLE 8)
set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(INLINE "inline __attribute__((always_inline))")
# WITH_SIMD makes the quantization steps 16 bits wide, as inverse_dct.c needs.
foreach(feature D_ARITH_CODING_SUPPORTED MEM_SRCDST_SUPPORTED WITH_SIMD)
  set(${feature} 1)
endforeach()
foreach(header jconfig.h jconfigint.h jversion.h)
  configure_file(${jpeg}/${header}.in ${header})
endforeach()
codec_library(jpeg ${jpeg} j aricom comapi dapimin dapistd darith datasrc dcoefct dcolor ddctmgr dhuff dinput dmainct
              dmarker dmaster dphuff dpostct dsample error memmgr memnobs simd_none utils)
target_compile_options(jpeg PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/jpeg_options.h")
target_compile_definitions(jpeg PRIVATE NO_GETENV NO_PUTENV)

set(tiff ${tiff_source}/libtiff)
set(LIBTIFF_VERSION 4.7.0)
set(LIBTIFF_MAJOR_VERSION 4)
set(LIBTIFF_MINOR_VERSION 7)
set(LIBTIFF_MICRO_VERSION 0)
set(LIBTIFF_RELEASE_DATE 20240911)
set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(TIFF_SSIZE_T intptr_t)
set(TIFF_MAX_DIR_COUNT 1048576)
set(HOST_BIG_ENDIAN 0)
foreach(bits 8 16 32 64)
  set(TIFF_INT${bits}_T int${bits}_t)
  set(TIFF_UINT${bits}_T uint${bits}_t)
endforeach()
foreach(feature HAVE_FCNTL_H HAVE_IEEEFP HAVE_SYS_TYPES_H HAVE_UNISTD_H CHECK_JPEG_YCBCR_SUBSAMPLING STRIPCHOP_DEFAULT
        SUBIFD_SUPPORT CCITT_SUPPORT JPEG_SUPPORT LZW_SUPPORT OJPEG_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT)
  set(${feature} 1)
endforeach()
foreach(header tif_config.h tiffconf.h tiffvers.h)
  configure_file(${tiff}/${header}.cmake.in ${header} @ONLY)
endforeach()
codec_library(tiff ${tiff} tif_ aux close codec color compress dir dirinfo dirread dumpmode error fax3 fax3sm getimage
              hash_set jpeg lzw ojpeg open packbits predict read strip swab tile unix warning write zip)
target_sources(tiff PRIVATE no_encoders.c)
target_link_libraries(tiff PRIVATE jpeg zlib)

if(EMSCRIPTEN)
  target_sources(jpeg PRIVATE inverse_dct.c)
  # The inner loops are built for speed.
  set_source_files_properties(${jpeg}/jdhuff.c ${jpeg}/jdphuff.c ${jpeg}/jdcoefct.c inverse_dct.c ${tiff}/tif_lzw.c
                              ${zlib_source}/inffast.c PROPERTIES COMPILE_OPTIONS -O2)
else()
  target_sources(jpeg PRIVATE ${jpeg}/jidctint.c)
  target_sources(tiff PRIVATE ${tiff}/tif_dirwrite.c ${tiff}/tif_flush.c) # For uncompressed files.
  set_target_properties(jpeg tiff zlib PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
