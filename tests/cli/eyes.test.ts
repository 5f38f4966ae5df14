import { copyFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bytesOf, cli, cliJson, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const eye = (name: string) => sample(`eyes/${name}.png`);

test("eyes choose the iris method, in every command that matches", () => {
  expect(cliJson("verify", eye("1_1"), eye("1_2"), "--json")).toMatchObject({
    method: "iris-euler",
    decision: "match",
  });
  expect(cliJson("verify", eye("1_1"), eye("2_1"), "--json").decision).toBe("different");
  const { candidates } = cliJson("identify", sample("irises/2_1.png"), sample("eyes"), "--json");
  expect(candidates[0].subject).toBe("2");
  const { methods } = cliJson("benchmark", sample("eyes"), "--protocol", "all-pairs", "--json");
  expect(Object.keys(methods)).toEqual(["iris-euler"]);
  const model = join(scratch(), "model.json");
  cli("train", sample("eyes"), "-o", model);
  expect(cliJson("verify", eye("1_1"), eye("1_2"), "--model", model, "--json").method).toBe("iris-euler");
  expectRefusal(cli("verify", eye("1_1"), sample("prints/1_1.png")), /eye.*finger|finger.*eye/);
});

test("an unwrapped eye is compared with eyes, and has the eye's features", () => {
  const folder = scratch();
  const strip = join(folder, "strip.png");
  expect(cli("iris", "unwrap", eye("1_1"), "-o", strip).status).toBe(0);
  expect(readdirSync(folder).sort()).toEqual(["strip-mask.png", "strip.png"]);
  expect([eye("1_2"), eye("2_1")].map((other) => cli("verify", strip, other).status)).toEqual([0, 1]);
  const featuresOf = (path: string) => cli("iris", "features", path).stdout.replace(path, "");
  expect(featuresOf(eye("1_1"))).toBe(featuresOf(strip));
  expect(cliJson("iris", "benchmark", sample("eyes"), "--runs", 2, "--json").failures).toEqual([]);
});

test("unwrap writes both its files or neither", () => {
  const strip = join(scratch(), "strip.png");
  expectRefusal(cli("iris", "unwrap", sample("prints/1_1.png"), "-o", strip), /1_1\.png: no eye was found/);
  expectRefusal(cli("iris", "unwrap", eye("1_1"), "-o", strip, "--mask", strip), /two files/);
  expectRefusal(cli("iris", "unwrap", eye("1_1")), /-o/);
  const picture = join(scratch(), "picture.png");
  copyFileSync(eye("2_1"), picture);
  expectRefusal(cli("iris", "unwrap", eye("1_1"), "-o", strip, "--mask", picture), /it is a picture/);
  expect(existsSync(strip)).toBe(false);
});

test("synth draws the sample eyes", () => {
  const folder = scratch();
  cli("synth", folder, "--eyes", "--identities", 1, "--impressions", 2);
  expect(bytesOf(join(folder, "1_2.png"))).toEqual(bytesOf(eye("1_2")));
  expectRefusal(cli("synth", scratch(), "--eyes", "--width", 640), /for prints and photos/);
});
