/** Formats that the library does not read: WebP, AVIF and GIF, which every browser does, and HEIC, which Safari does. */

interface Size {
  width: number;
  height: number;
}

/** Far enough to hold the boxes that describe an AVIF or HEIC file's images. */
const HEADER_BYTES = 1 << 16;

function webpSize(text: string, view: DataView): Size {
  const word = (offset: number) => view.getUint32(offset, true);
  if (text.startsWith("VP8X", 12)) return { width: (word(24) & 0xffffff) + 1, height: (word(26) >>> 8) + 1 };
  if (text.startsWith("VP8L", 12)) {
    return { width: (word(21) & 0x3fff) + 1, height: ((word(21) >>> 14) & 0x3fff) + 1 };
  }
  return { width: word(26) & 0x3fff, height: (word(26) >>> 16) & 0x3fff };
}

/** The largest of the extents that the file declares: it may also hold tiles and a thumbnail. */
function heifSize(text: string, view: DataView): Size {
  let largest = { width: 0, height: 0 };
  for (const { index } of text.matchAll(/\0\0\0.ispe\0{4}.{8}/gs)) {
    const size = { width: view.getUint32(index + 12), height: view.getUint32(index + 16) };
    if (size.width * size.height > largest.width * largest.height) largest = size;
  }
  return largest;
}

/** The format and the size that the header claims, if the file is one for the browser. */
export function sniffBrowserFormat(bytes: Uint8Array): (Size & { name: string }) | undefined {
  // Padded, so that a truncated header reads as zeros and is left to the decoder to refuse.
  const header = new Uint8Array(HEADER_BYTES);
  header.set(bytes.subarray(0, HEADER_BYTES));
  const text = new TextDecoder("latin1").decode(header);
  const view = new DataView(header.buffer);
  if (/^RIFF.{4}WEBP/s.test(text)) return { name: "WebP", ...webpSize(text, view) };
  if (/^.{4}ftyp(.{4}){0,8}avi[fs]/s.test(text)) return { name: "AVIF", ...heifSize(text, view) };
  if (/^.{4}ftyp(he|mif1)/s.test(text)) return { name: "HEIC", ...heifSize(text, view) };
  if (/^GIF8[79]a/.test(text)) {
    return { name: "GIF", width: view.getUint16(6, true), height: view.getUint16(8, true) };
  }
  return undefined;
}

/** Upright, and with the file's own values rather than the screen's colours. */
export async function decodeInBrowser(file: Blob): Promise<ImageData | undefined> {
  const options = { imageOrientation: "from-image", colorSpaceConversion: "none" } as const;
  const bitmap = await createImageBitmap(file, options).catch(() => undefined);
  if (!bitmap) return undefined;
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context?.getImageData(0, 0, width, height);
}
