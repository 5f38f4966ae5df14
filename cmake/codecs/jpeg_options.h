// Comes before each source file of libjpeg-turbo, and changes the options that its jmorecfg.h sets.
#define JPEG_INTERNALS
#include "jinclude.h"
#include "jpeglib.h"

// Pictures are decoded at full size and quality only.
#undef BLOCK_SMOOTHING_SUPPORTED
#undef DCT_FLOAT_SUPPORTED
#undef DCT_IFAST_SUPPORTED
#undef IDCT_SCALING_SUPPORTED
#undef QUANT_1PASS_SUPPORTED
#undef QUANT_2PASS_SUPPORTED
#undef UPSAMPLE_MERGING_SUPPORTED

// WebAssembly has 64-bit registers and 32-bit pointers, as x32 has, for which Huffman codes get a 64-bit buffer.
#ifdef __EMSCRIPTEN__
#define __x86_64__ 1
#endif
