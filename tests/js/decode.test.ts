import { runInNewContext } from "node:vm";
import { load } from "topoprint";
import { describe, expect, test } from "vitest";
import { join, jpegFile, pngFile, tiffOfBlocks } from "../support/image-files.js";
import { losslessFiles, picture, ringFiles } from "../support/pictures.js";
import { failure } from "../support/project.js";

const topoprint = await load();

test.each(Object.entries(losslessFiles))("%s gives the pixels that were written", (_, file) => {
  const { width, height, data } = topoprint.decode(file);
  expect([width, height, data.constructor]).toEqual([picture.width, picture.height, Uint8Array]);
  expect(data.join()).toBe(picture.data.join());
});

test.each(ringFiles)("the ring in a %s is one loop", (_, file, birth, death) => {
  const { h1 } = topoprint.diagram(file);
  expect([...h1.birth, ...h1.death]).toEqual([birth, death]);
});

test("a canvas's pixels become grey as a file's do", () => {
  const rgba = [255, 0, 0, 255, 0, 0, 0, 0, 100, 100, 100, 51];
  const canvas = topoprint.decode({ width: 3, height: 1, data: Uint8ClampedArray.from(rgba) });
  expect([...canvas.data]).toEqual([76, 255, 224]);
  expect(topoprint.decode(pngFile(3, [rgba], "rgba"))).toEqual(canvas);
});

test("a file may be a view into a larger buffer", () => {
  for (const name of ["grey PNG", "grey LZW TIFF"]) {
    const padded = join("abc", losslessFiles[name] ?? [], "def");
    expect(topoprint.decode(padded.subarray(3, -3))).toEqual(picture);
  }
});

test("a file's bytes may come from another realm", () => {
  const bytes = runInNewContext("Uint8Array.from(file)", { file: losslessFiles.PGM });
  for (const file of [bytes, bytes.buffer]) expect(topoprint.decode(file)).toEqual(picture);
});

describe("refusals", () => {
  test.each(Object.entries({ ...losslessFiles, JPEG: jpegFile() }))("a truncated %s", (_, file) => {
    for (const size of [9, 40, file.length >> 1, file.length - 1]) {
      expect(() => topoprint.decode(file.slice(0, size))).toThrow(failure("corrupt_file"));
    }
    expect(() => topoprint.decode(file)).not.toThrow();
  });

  test("a format that is not read is named", () => {
    expect(() => topoprint.decode(join("RIFF1234WEBPVP8 "))).toThrow(failure("unsupported_format", "WebP"));
  });

  test("a header beyond the pixel limit takes no memory", () => {
    const heap = topoprint.heapBytes();
    for (const file of [pngFile(2 ** 26 + 1, [[]]), tiffOfBlocks({ width: 8193, height: 8192 }, [[0]])]) {
      expect(() => topoprint.decode(file)).toThrow(failure("limit_exceeded", "64 megapixels"));
    }
    expect(topoprint.heapBytes()).toBe(heap);
  });
});
