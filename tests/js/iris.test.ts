import { readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { describe, expect, test } from "vitest";
import {
  bytesOf,
  cli,
  cliJson,
  hasReferenceData,
  reference,
  sample,
  scratchFolders,
} from "../support/project.js";

const topoprint = await load();
const scratch = scratchFolders();
const eye = (name: string) => sample(`eyes/${name}.png`);

/** Each template is the tool's, byte for byte, and each pair of neighbours has the tool's score. */
function expectSameAsTool(paths: string[]) {
  const file = join(scratch(), "iris.tpt");
  paths.forEach((path, index) => {
    expect(cli("extract", path, "-o", file).status).toBe(0);
    const template = topoprint.extract(bytesOf(path));
    expect(readFileSync(file).equals(template.featureBytes), path).toBe(true);
    const next = paths[index + 1];
    if (next)
      expect(topoprint.verify(template, bytesOf(next)).score).toBe(
        cliJson("verify", file, next, "--json").score,
      );
  });
}

describe("beside the native build", () => {
  test("synthetic eyes and strips have the same templates and scores", () => {
    expectSameAsTool([
      eye("1_1"),
      eye("1_2"),
      eye("2_1"),
      sample("irises/2_1.png"),
      sample("irises/2_2.png"),
    ]);
  });

  test.skipIf(!hasReferenceData)(
    "real ones do too",
    () => {
      const names = Array.from({ length: 30 }, (_, index) => String(14 + index).padStart(3, "0"));
      expectSameAsTool(names.map((name) => reference(`data/iitd_eyes/${name}L_1.png`)));
      expectSameAsTool(names.map((name) => reference(`data/iitd_normalized/${name}_1.bmp`)));
    },
    120_000,
  );

  test("an eye unwraps to the same strip and mask", () => {
    const folder = scratch();
    cli("iris", "unwrap", eye("1_1"), "-o", join(folder, "strip.png"));
    const { strip, mask } = topoprint.unwrapEye(bytesOf(eye("1_1")));
    expect(strip).toEqual(topoprint.decode(bytesOf(join(folder, "strip.png"))));
    expect(mask.data.map((shows) => 255 * shows)).toEqual(
      topoprint.decode(bytesOf(join(folder, "strip-mask.png"))).data,
    );
  });
});

test("the stages and the alignment are those of the verdict", () => {
  const [a, b] = [1, 2].map((impression) => topoprint.synthesizeEye({ identity: 5, impression }));
  const match = topoprint.matchIrises(topoprint.extract(a), topoprint.extract(b));
  expect(topoprint.verify(a, b)).toMatchObject({
    method: "iris-euler",
    decision: "match",
    score: match.score,
  });
  expect(match.sectors).toHaveLength(18);
  expect(match.overlap).toBeGreaterThan(0.5);
  const stages = topoprint.irisStages(a);
  expect(stages.outlines).toEqual(topoprint.unwrapEye(a).outlines);
  expect(stages.maps.map(({ width, height }) => [width, height])).toEqual(stages.levels.map(() => [216, 12]));
  expect(topoprint.irisStages(topoprint.synthesizeIris()).outlines).toBeNull();
});

test("a closed eye is refused by name, and so is a finger against an eye", () => {
  expect(() => topoprint.extract(topoprint.synthesizeEye({ openness: 0 }))).toThrow(
    expect.objectContaining({ code: "eye_closed" }),
  );
  expect(() => topoprint.verify(topoprint.synthesizeEye(), topoprint.synthesizePrint())).toThrow(
    /eye.*finger|finger.*eye/,
  );
});

test("strips that show different parts of an iris are inconclusive", () => {
  const showing = (first: number, impression: number) => {
    const strip = topoprint.synthesizeIris({ impression });
    return {
      ...strip,
      data: strip.data.map((gray, index) => (Math.abs((index % 432) - first) < 80 ? gray : 0)),
    };
  };
  expect(topoprint.verify(showing(90, 1), showing(320, 2)).decision).toBe("inconclusive");
});
