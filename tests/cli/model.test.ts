import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { cli, hasReferenceData, reference, root, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const builtIn = JSON.parse(readFileSync(join(root, "datasets/models/default.json"), "utf8"));

// If a checksum changes, the extractor measures something else. Raise its revision, run `make models`, and then
// write both here.
test.each([
  ["vortex", "prints/1_1.png", "vortex", 2, 0x95505707],
  ["paper", "prints/1_1.png", "lpot", 1, 0x89cac2b8],
  ["iris", "irises/1_1.png", "iris-euler", 2, 0xaf92be4b],
])(
  "the built-in model was fitted to what the %s extractor measures today",
  (extractor, image, method, revision, checksum) => {
    const stored = join(scratch(), "a.tpt");
    cli("extract", sample(image), "--method", method, "-o", stored);
    const bytes = readFileSync(stored);
    const lastPart = bytes.subarray(bytes.indexOf(extractor), -4);
    expect([builtIn.extractors[extractor].revision, crc32(lastPart)]).toEqual([revision, checksum]);
  },
);

describe.skipIf(!hasReferenceData)("trained again on the real sets", () => {
  let trained: typeof builtIn;

  beforeAll(() => {
    const model = join(scratch(), "model.json");
    const sets = readdirSync(reference("data")).filter((name) => /^(fvc|neurotech)/.test(name));
    const irises = ["--iris", reference("data/iitd_normalized"), "--iris-identities", "1-112"];
    cli(
      "train",
      ...sets.sort().map((name) => reference(`data/${name}`)),
      "--methods",
      "vortex",
      ...irises,
      "-o",
      model,
    );
    trained = JSON.parse(readFileSync(model, "utf8"));
  }, 1_200_000);

  test("the default methods are the built-in ones", () => {
    expect(trained.extractors.iris).toEqual(builtIn.extractors.iris);
    for (const method of ["vortex", "iris-euler"]) {
      const [fresh, kept] = [trained, builtIn].map((model) => model.methods[method]);
      for (const [name, values] of Object.entries<number[]>(kept.parameters))
        expect(fresh.parameters[name]).toEqual(values.map((value) => expect.closeTo(value, 3)));
      expect(fresh.calibration.scores).toEqual(
        kept.calibration.scores.map((score) => expect.closeTo(score, 3)),
      );
    }
  });

  test("the headline figures hold, each set scored by a fit to the others", () => {
    const six = trained.methods.vortex.held_out.filter(({ set }) => set.startsWith("fvc"));
    const mean = (figure: string) => six.reduce((sum, set) => sum + set[figure], 0) / 6;
    expect(six).toHaveLength(6);
    expect(mean("eer")).toBeLessThanOrEqual(0.0035);
    expect(mean("fmr1000")).toBeLessThanOrEqual(0.008);
  });
});
