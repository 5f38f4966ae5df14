// Writers of small image files, so that the decoding tests need none on disk.

import { crc32, deflateSync } from "node:zlib";

type Bytes = ArrayLike<number>;

export function join(...parts: (Bytes | string)[]): Uint8Array {
  return new Uint8Array(
    Buffer.concat(
      parts.map((part) => (typeof part === "string" ? Buffer.from(part, "latin1") : Uint8Array.from(part))),
    ),
  );
}

export function little(value: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => Math.floor(value / 256 ** i) % 256);
}

export const big = (value: number, count: number) => little(value, count).reverse();

/** Packs a text of 0 and 1 into bytes, high bit first. Spaces are for the reader. */
export function bitsOf(text: string): number[] {
  return (text.replaceAll(" ", "").match(/.{1,8}/g) ?? []).map((byte) =>
    Number.parseInt(byte.padEnd(8, "0"), 2),
  );
}

const PNG_COLORS = { gray: 0, rgb: 2, rgba: 6 };

export function pngFile(width: number, rows: Bytes[], color: keyof typeof PNG_COLORS = "gray", bits = 8) {
  const chunk = (type: string, data: Bytes) =>
    join(big(data.length, 4), type, data, big(crc32(join(type, data)), 4));
  return join(
    "\x89PNG\r\n\x1a\n",
    chunk("IHDR", join(big(width, 4), big(rows.length, 4), [bits, PNG_COLORS[color], 0, 0, 0])),
    chunk("IDAT", deflateSync(join(...rows.map((row) => join([0], row))))),
    chunk("IEND", []),
  );
}

/** 24 bits, from rows of grey values. */
export function bmpFile(rows: number[][]) {
  const width = rows[0]?.length ?? 0;
  const pixels = rows.toReversed().map((row) =>
    join(
      row.flatMap((v) => [v, v, v]),
      little(0, width % 4),
    ),
  );
  const header = [54, 40, width, rows.length].flatMap((value) => little(value, 4));
  return join("BM", little(0, 8), header, [1, 0, 24, 0], little(0, 24), ...pixels);
}

/** Each Huffman table has the one code 0, which stands for `dc` or `ac`. */
function codedJpeg(width: number, height: number, dc: number, ac: number, bits: string) {
  const segment = (marker: number, data: Bytes) => join([0xff, marker], big(data.length + 2, 2), data);
  return join(
    "\xff\xd8",
    segment(0xdb, [0, ...Array(64).fill(8)]),
    segment(0xc0, [8, ...big(height, 2), ...big(width, 2), 1, 1, 0x11, 0]),
    segment(0xc4, join([0x00, 1], little(0, 15), [dc], [0x10, 1], little(0, 15), [ac])),
    segment(0xda, [1, 1, 0, 0, 63, 0]),
    bitsOf(bits),
    "\xff\xd9",
  );
}

/** 16x8, with a left half of 192 and a right half of 65. */
export const jpegFile = () => codedJpeg(16, 8, 7, 0, "0 1000000 0  0 0000000 0  111111");

/** 64x64, with a pseudo-random 4-bit value for every coefficient. Some pixels fall beyond black and white. */
export function noisyJpegFile() {
  const code = (i: number) => (crc32(String(i)) >>> 28).toString(2).padStart(5, "0");
  return codedJpeg(64, 64, 4, 4, Array.from({ length: 64 * 64 }, (_, i) => code(i)).join(""));
}

export function lzw(data: Uint8Array): number[] {
  const table = new Map<string, number>();
  let bits = "100000000";
  const write = (code: number) => {
    bits += code.toString(2).padStart((258 + table.size).toString(2).length, "0");
  };
  const codeOf = (word: string) => table.get(word) ?? word.charCodeAt(0);
  let word = "";
  for (const letter of Buffer.from(data).toString("latin1")) {
    if (word !== "" && !table.has(word + letter)) {
      write(codeOf(word));
      table.set(word + letter, 258 + table.size);
      word = "";
      if (258 + table.size === 4094) {
        write(256);
        table.clear();
      }
    }
    word += letter;
  }
  write(codeOf(word));
  return bitsOf(bits);
}

/** Runs of one byte, and of two where they occur. */
function packBits(data: Uint8Array): number[] {
  const packed = [];
  for (let at = 0; at < data.length; at++) {
    const twice = data[at] === data[at + 1];
    packed.push(twice ? 255 : 0, data[twice ? at++ : at] ?? 0);
  }
  return packed;
}

export const COMPRESSIONS = {
  none: { code: 1, pack: (data: Uint8Array): Bytes => data },
  lzw: { code: 5, pack: lzw },
  deflate: { code: 8, pack: deflateSync },
  packbits: { code: 32773, pack: packBits },
};

export const TAG = {
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  orientation: 274,
  channels: 277,
  rowsPerStrip: 278,
  planar: 284,
  faxOptions: 292,
  predictor: 317,
  colorMap: 320,
  tileWidth: 322,
  tileHeight: 323,
  extraSamples: 338,
  format: 339,
};

export type TiffTags = Partial<Record<keyof typeof TAG, number | number[]>>;
export type TiffFlavor = "little-endian" | "big-endian" | "BigTIFF";

/** A file of these strips or tiles, already compressed, which come after the directory. */
export function tiffOfBlocks(tags: TiffTags, blocks: Bytes[], flavor: TiffFlavor = "little-endian") {
  const number = flavor === "big-endian" ? big : little;
  const word = flavor === "BigTIFF" ? 8 : 4;
  const header = { "little-endian": "II*\0", "big-endian": "MM\0*", BigTIFF: "II+\0\x08\0\0\0" }[flavor];
  const [offsetsTag, countsTag] = tags.tileWidth ? [324, 325] : [273, 279];
  const directoryFor = (dataStart: number) => {
    const entries = Object.entries({ bits: 8, photometric: 1, ...tags }).map(([name, values]) => ({
      tag: TAG[name as keyof typeof TAG],
      values: [values].flat(),
    }));
    const offsets = blocks.map((_, i) =>
      blocks.slice(0, i).reduce((sum, block) => sum + block.length, dataStart),
    );
    entries.push(
      { tag: offsetsTag, values: offsets },
      { tag: countsTag, values: blocks.map((block) => block.length) },
    );
    const count = number(entries.length, word === 8 ? 8 : 2);
    const spillStart = 3 * word + count.length + entries.length * (4 + 2 * word);
    const spill: number[] = [];
    const fields = entries
      .sort((a, b) => a.tag - b.tag)
      .map(({ tag, values }) => {
        const bytes = values.flatMap((value) => number(value, 4));
        const fits = bytes.length <= word;
        const field = fits
          ? join(bytes, little(0, word - bytes.length))
          : number(spillStart + spill.length, word);
        if (!fits) spill.push(...bytes);
        return join(number(tag, 2), number(4, 2), number(values.length, word), field);
      });
    return join(header, number(2 * word, word), count, ...fields, little(0, word), spill);
  };
  return join(directoryFor(directoryFor(0).length), ...blocks);
}

export interface TiffStorage {
  compression?: keyof typeof COMPRESSIONS;
  flavor?: TiffFlavor;
  tiled?: boolean;
}

/** A file of these planes, each a list of rows of bytes, in strips of 40 rows or in tiles of 16 by 16. */
export function tiffFile(
  width: number,
  planes: number[][][],
  tags: TiffTags = {},
  storage: TiffStorage = {},
) {
  const { code, pack } = COMPRESSIONS[storage.compression ?? "none"];
  const height = planes[0]?.length ?? 0;
  const rowBytes = planes[0]?.[0]?.length ?? 0;
  const [blockRows, blockBytes] = storage.tiled ? [16, (16 * rowBytes) / width] : [40, rowBytes];
  const blocks = [];
  for (const rows of planes) {
    for (let top = 0; top < height; top += blockRows) {
      for (let left = 0; left < rowBytes; left += blockBytes) {
        const length = blockBytes * (storage.tiled ? blockRows : Math.min(blockRows, height - top));
        const byteAt = (i: number) => rows[top + Math.floor(i / blockBytes)]?.[left + (i % blockBytes)] ?? 0;
        blocks.push(pack(Uint8Array.from({ length }, (_, i) => byteAt(i))));
      }
    }
  }
  const shape = storage.tiled ? { tileWidth: 16, tileHeight: 16 } : { rowsPerStrip: blockRows };
  return tiffOfBlocks({ width, height, compression: code, ...shape, ...tags }, blocks, storage.flavor);
}
