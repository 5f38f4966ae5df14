// libtiff's codecs refer to these, and call them only to write a compressed file.
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <tiffiop.h>
#include <zlib.h>

#ifdef __EMSCRIPTEN__
int TIFFFlush(TIFF* tiff) { abort(); }
#endif

int deflate(z_streamp stream, int flush) { abort(); }
int deflateEnd(z_streamp stream) { abort(); }
int deflateInit_(z_streamp stream, int level, const char* version, int size) { abort(); }
int deflateParams(z_streamp stream, int level, int strategy) { abort(); }
int deflateReset(z_streamp stream) { abort(); }

void jpeg_CreateCompress(j_compress_ptr info, int version, size_t size) { abort(); }
void jpeg_finish_compress(j_compress_ptr info) { abort(); }
void jpeg_set_colorspace(j_compress_ptr info, J_COLOR_SPACE space) { abort(); }
void jpeg_set_defaults(j_compress_ptr info) { abort(); }
void jpeg_set_quality(j_compress_ptr info, int quality, boolean baseline) { abort(); }
void jpeg_start_compress(j_compress_ptr info, boolean tables) { abort(); }
void jpeg_suppress_tables(j_compress_ptr info, boolean suppress) { abort(); }
JDIMENSION jpeg_write_raw_data(j_compress_ptr info, JSAMPIMAGE data, JDIMENSION rows) { abort(); }
JDIMENSION jpeg_write_scanlines(j_compress_ptr info, JSAMPARRAY data, JDIMENSION rows) { abort(); }
void jpeg_write_tables(j_compress_ptr info) { abort(); }
