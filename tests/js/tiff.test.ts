import { load, type TopoprintError } from "topoprint";
import { expect, test } from "vitest";
import {
  bitsOf,
  COMPRESSIONS,
  jpegFile,
  lzw,
  type TiffTags,
  tiffFile,
  tiffOfBlocks,
} from "../support/image-files.js";
import { failure } from "../support/project.js";

// The WebAssembly build configures libtiff itself, so each codec is tried here too.
const { decode } = await load();
const samplesOf = (tags: TiffTags, block: ArrayLike<number>) => [...decode(tiffOfBlocks(tags, [block])).data];

const END_OF_LINE = "000000000001";
const [WHITE_0, WHITE_2, WHITE_3, BLACK_0, BLACK_3] = ["00110101", "0111", "1000", "0000110111", "10"];
const FIRST_ROW = `${WHITE_2} ${BLACK_3} ${WHITE_3}`;
const faxFiles: [string, TiffTags, string][] = [
  ["modified Huffman", { compression: 2 }, `${FIRST_ROW} 000000 ${WHITE_3} ${BLACK_3} ${WHITE_2}`],
  [
    "group 3",
    { compression: 3 },
    `${END_OF_LINE} ${FIRST_ROW} 000 ${END_OF_LINE} ${WHITE_3} ${BLACK_3} ${WHITE_2}`,
  ],
  [
    "group 3 in two dimensions",
    { compression: 3, faxOptions: 1 },
    `${END_OF_LINE}1 ${FIRST_ROW} ${END_OF_LINE}0 011 011 1`,
  ],
  ["group 4", { compression: 4 }, `001 ${WHITE_2} ${BLACK_3} 1  011 011 1`],
  [
    "group 4 with empty runs",
    { compression: 4 },
    `001 ${WHITE_0} ${BLACK_0} 001 ${WHITE_2} ${BLACK_3} 1  0001 011 011 1`,
  ],
];
const faxTags = { width: 8, height: 2, bits: 1, photometric: 1 };

test.each(faxFiles)("reads %s fax", (_, tags, code) => {
  expect(samplesOf({ ...faxTags, ...tags }, bitsOf(code))).toEqual(
    [..."0011100000011100"].map((bit) => 255 * Number(bit)),
  );
});

test("reads grey JPEG, and refuses a stream of another size than its strip", () => {
  const row = [...Array(8).fill(192), ...Array(8).fill(65)];
  expect(samplesOf({ width: 16, height: 8, compression: 7 }, jpegFile())).toEqual(Array(8).fill(row).flat());
  expect(() => samplesOf({ width: 8, height: 8, compression: 7 }, jpegFile())).toThrow(
    failure("corrupt_file"),
  );
});

test("undoes both predictors beyond eight bits", () => {
  const tags = { width: 2, height: 1, compression: 5 };
  expect(samplesOf({ ...tags, bits: 16, predictor: 2 }, lzw(Uint8Array.of(255, 1, 2, 0)))).toEqual([
    511, 513,
  ]);
  const differences = Uint8Array.of(0x3f, 1, 0x40, 0x80, 0, 0, 0, 0);
  const floats = samplesOf({ ...tags, bits: 32, format: 3, predictor: 3 }, lzw(differences));
  expect(floats).toEqual([1, 2]);
});

test.each(Object.entries(COMPRESSIONS))("notices when %s data ends early", (_, { code, pack }) => {
  expect(() =>
    samplesOf({ width: 5, height: 1, compression: code }, pack(Uint8Array.of(1, 2, 3, 4))),
  ).toThrow(failure("corrupt_file"));
});

test("names what it cannot read", () => {
  const tags = { width: 1, height: 1 };
  expect(() => samplesOf({ ...tags, compression: 50000 }, [0])).toThrow(
    failure("unsupported_format", "ZSTD"),
  );
  expect(() => samplesOf({ ...tags, photometric: 8 }, [0])).toThrow(failure("unsupported_format", "Lab"));
});

test("a file with any one byte changed is read or refused with a typed error", () => {
  const rows = [Array.from({ length: 20 }, (_, x) => x % 3)];
  const files = [
    tiffFile(20, [rows], { predictor: 2 }, { compression: "lzw", tiled: true }),
    tiffFile(20, [rows], {}, { compression: "deflate", flavor: "BigTIFF" }),
    tiffFile(20, [rows], {}, { compression: "packbits", flavor: "big-endian" }),
    tiffOfBlocks({ width: 16, height: 8, compression: 7 }, [jpegFile()]),
    ...faxFiles.map(([, tags, code]) => tiffOfBlocks({ ...faxTags, ...tags }, [bitsOf(code)])),
  ];
  for (const file of files) {
    for (let at = 0; at < file.length; at++) {
      for (const byte of [0, 3, 0x80, 0xff]) {
        try {
          decode(file.with(at, byte));
        } catch (error) {
          expect(["corrupt_file", "unsupported_format", "limit_exceeded", "invalid_argument"]).toContain(
            (error as TopoprintError).code,
          );
        }
      }
    }
  }
});
