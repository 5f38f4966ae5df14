# libtiff, libjpeg-turbo and zlib for WebAssembly. Their own builds would spend minutes probing a platform that never
# varies, and would add their encoders to the download, so their decoders are compiled directly.

function(codec_library name folder prefix)
  list(TRANSFORM ARGN REPLACE ".+" "${folder}/${prefix}\\0.c" OUTPUT_VARIABLE sources)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${folder} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name} PRIVATE -w -Oz)
endfunction()

codec_library(zlib ${zlib_source} "" adler32 inffast inflate inftrees zutil)
target_compile_definitions(zlib PRIVATE NO_GZIP)

set(jpeg ${libjpeg-turbo_source})
set(JPEG_LIB_VERSION 62)
set(VERSION 2.1.5)
set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
set(BITS_IN_JSAMPLE 8)
set(SIZE_T 4)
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
target_sources(jpeg PRIVATE inverse_dct.c)
target_compile_options(jpeg PRIVATE "SHELL:-include ${CMAKE_CURRENT_SOURCE_DIR}/jpeg_options.h")
target_compile_definitions(jpeg PRIVATE NO_GETENV NO_PUTENV)

set(tiff ${tiff_source}/libtiff)
set(LIBTIFF_VERSION 4.7.0)
set(LIBTIFF_MAJOR_VERSION 4)
set(LIBTIFF_MINOR_VERSION 7)
set(LIBTIFF_MICRO_VERSION 0)
set(LIBTIFF_RELEASE_DATE 20240911)
set(SIZEOF_SIZE_T 4)
set(TIFF_SSIZE_T int32_t)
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

# The inner loops are built for speed.
set_source_files_properties(${jpeg}/jdhuff.c ${jpeg}/jdphuff.c ${jpeg}/jdcoefct.c inverse_dct.c ${tiff}/tif_lzw.c
                            ${zlib_source}/inffast.c PROPERTIES COMPILE_OPTIONS -O2)

add_library(JPEG::JPEG ALIAS jpeg)
add_library(TIFF::TIFF ALIAS tiff)
