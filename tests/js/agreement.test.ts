import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { describe, expect, test } from "vitest";
import { bytesOf, cliJson, hasReferenceData, reference, sample, scratchFolders } from "../support/project.js";

const topoprint = await load();
const scratch = scratchFolders();

/** The rows of scores.csv for every pair in a folder, from the tool and from JavaScript. */
function scoresOfAllPairs(folder: string) {
  const out = scratch();
  cliJson("benchmark", folder, "--methods", "vortex", "--protocol", "all-pairs", "--out", out, "--json");
  const files = readdirSync(folder).sort();
  const ours = topoprint.benchmark(
    { files, methods: ["vortex"], protocol: "all-pairs" },
    files.map((file) => bytesOf(join(folder, file))),
  );
  const rows = (csv: Uint8Array) => new TextDecoder().decode(csv).trim().split("\n").slice(1);
  return { tool: rows(readFileSync(join(out, "scores.csv"))), js: rows(ours.files["scores.csv"]) };
}

test("the tool and JavaScript give every pair of sample prints the same vortex score", () => {
  const { tool, js } = scoresOfAllPairs(sample("prints"));
  expect(tool).toHaveLength(435);
  expect(js).toEqual(tool);
});

describe.skipIf(!hasReferenceData)("on real prints", () => {
  test.each(["fvc2000_db3_b", "fvc2004_db1_b"])(
    "the tool and JavaScript give every pair of %s the same vortex score",
    (set) => {
      const { tool, js } = scoresOfAllPairs(reference(`data/${set}`));
      expect(tool).toHaveLength(3160);
      expect(js).toEqual(tool);
    },
    300_000,
  );

  test("a pair on which one rounding chooses the pose scores the same to the last bit", () => {
    const [a, b] = ["106_2", "107_5"].map((name) => reference(`data/fvc2000_db3_b/${name}.tif`));
    expect(topoprint.verify(bytesOf(a), bytesOf(b)).score).toBe(cliJson("verify", a, b, "--json").score);
  });
});
