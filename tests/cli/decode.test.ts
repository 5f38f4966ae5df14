import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load, type TopoprintError } from "topoprint";
import { expect, test } from "vitest";
import { jpegFile, noisyJpegFile, pngFile, tiffOfBlocks } from "../support/image-files.js";
import { losslessFiles, picture, ringFiles } from "../support/pictures.js";
import { bytesOf, cli, cliJson, hasReferenceData, reference, scratchFolders } from "../support/project.js";

const topoprint = await load();
const folder = scratchFolders()();

function save(file: Uint8Array, name = "image") {
  writeFileSync(join(folder, name), file);
  return join(folder, name);
}

// A diagram with its birth and death places is the closest view of the pixels that the tool prints.
const nativeDiagram = (path: string) => cli("diagram", path, "--format", "csv").stdout;
const jsDiagram = (image: Parameters<typeof topoprint.diagram>[0]) =>
  topoprint.formatDiagram(topoprint.diagram(image), "csv");
const expected = jsDiagram(picture);

test.each(Object.entries(losslessFiles))(
  "%s gives the diagram that JavaScript finds in its pixels",
  (_, file) => {
    expect(nativeDiagram(save(file))).toBe(expected);
  },
);

test("a JPEG file gives the same diagram in JavaScript", () => {
  expect(jsDiagram(noisyJpegFile())).toBe(nativeDiagram(save(noisyJpegFile())));
});

test.each(ringFiles)("the ring in a %s is one loop", (_, file, birth, death) => {
  const { pairs } = cliJson("diagram", save(file), "--format", "json");
  expect(pairs.filter(({ dim }: { dim: number }) => dim === 1)).toMatchObject([{ birth, death }]);
});

test.each(["really a png.TIF", "empreinte é 指紋.jpeg"])("%s is read by its content", (name) => {
  expect(nativeDiagram(save(topoprint.encodePng(picture), name))).toBe(expected);
});

test.each([
  ["empty.png", new Uint8Array()],
  ["cut é.png", pngFile(2, [[1, 2]]).slice(0, -5)],
  ["cut.jpg", jpegFile().slice(0, -3)],
  ["cut.tif", tiffOfBlocks({ width: 4, height: 1 }, [[1, 2, 3]])],
  ["vast.tif", tiffOfBlocks({ width: 8193, height: 8192 }, [[0]])],
  ["lab.tif", tiffOfBlocks({ width: 1, height: 1, photometric: 8 }, [[0]])],
  ["print.wsq", Uint8Array.of(0xff, 0xa0, 0xff, 0xa8)],
])("%s is refused by name, in one line, as JavaScript refuses it", (name, file) => {
  const { status, stdout, stderr } = cli("diagram", save(file, name));
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(/^.+\n$/);
  expect(() => topoprint.decode(file)).toThrow(stderr.split(`${name}: `)[1]?.trim() ?? "the file's name");
});

test.skipIf(!hasReferenceData)(
  "the PNG, BMP, TIFF and WSQ test files give the same diagrams in JavaScript",
  () => {
    const refused = [];
    const names = readdirSync(reference("data/formats"), { recursive: true, encoding: "utf8" }).sort();
    for (const name of [...names, "../nist_reference/wsq/sample.wsq"]) {
      if (!/\.(png|bmp|tiff?|p.m|wsq)$/.test(name)) continue;
      const path = reference(`data/formats/${name}`);
      try {
        expect(jsDiagram(bytesOf(path)) === nativeDiagram(path), name).toBe(true);
      } catch (error) {
        if ((error as TopoprintError).code !== "unsupported_format") throw error;
        refused.push(name.match(/logluv|webp/)?.[0] ?? name);
      }
    }
    expect(refused).toEqual(["logluv", "webp"]);
  },
);
