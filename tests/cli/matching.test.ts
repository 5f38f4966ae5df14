import { copyFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pngFile } from "../support/image-files.js";
import { cli, cliJson, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const print = (name: string) => sample(`prints/${name}.png`);

function blankImage() {
  const path = join(scratch(), "blank.png");
  writeFileSync(path, pngFile(300, Array(300).fill(new Uint8Array(300).fill(255))));
  return path;
}

describe("verify", () => {
  test("exits 0 for one finger and 1 for two", () => {
    expect(cli("verify", print("1_1"), print("1_2"))).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^Match/),
    });
    expect(cli("verify", print("1_1"), print("2_1"))).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^No match/),
    });
  });

  test("depends on neither the order nor the names of the files", () => {
    const renamed = join(scratch(), "指紋 é copy.JPG");
    copyFileSync(print("1_1"), renamed);
    const verdict = cliJson("verify", print("1_1"), print("1_2"), "--method", "fusion", "--json");
    expect(verdict).toMatchObject({ method: "fusion", match: verdict.fmr <= 1e-4 });
    const swapped = cliJson("verify", print("1_2"), renamed, "--method", "fusion", "--json");
    expect(swapped).toEqual({ ...verdict, captures: verdict.captures.toReversed() });
  });

  test("takes the rate to accept, down to the calibration's floor", () => {
    const strangers = ["verify", print("1_1"), print("2_1"), "--method", "lpot", "--json"];
    const { fmr } = cliJson(...strangers);
    expect(cliJson(...strangers, "--fmr", fmr).match).toBe(true);
    expect(cliJson(...strangers, "--fmr", 0.99 * fmr).match).toBe(false);
    expectRefusal(cli(...strangers, "--fmr", 1e-12), /at least .* calibration/);
  });

  test.each(["vortex", "lpot"])("finds no fingerprint in a blank image under %s", (method) => {
    expectRefusal(
      cli("verify", blankImage(), blankImage(), "--method", method),
      /blank\.png: no fingerprint found/,
    );
  });

  test.each([
    [["--method", "best"], /unknown method 'best'; choose from vortex, .*lpot/],
    [["--method", "betti-pca"], /only in a benchmark/],
    [["--dpi", "-500"], /from 100 to 5000/],
    [["--dpi", "nan"], /--dpi must be a finite number/],
    [["--fmr", "-1"], /fraction below 1/],
    [["--model", "absent.json"], /absent\.json: cannot open/],
    [["--colour"], /--colour.*verify --help/],
  ])("refuses %j", (options, cause) => {
    expectRefusal(cli("verify", print("1_1"), print("1_2"), ...options), cause);
  });

  test("matches an enlarged print, or names resolution", () => {
    const folder = scratch();
    cli(
      "synth",
      folder,
      "--identities",
      1,
      "--impressions",
      1,
      "--dpi",
      650,
      "--width",
      390,
      "--height",
      390,
    );
    const pair = ["verify", join(folder, "1_1.png"), print("1_2")];
    expect(cli(...pair).status).toBe(0);
    expect(cli(...pair, "--method", "lpot").stdout).toMatch(/^Inconclusive.*resolution/s);
  });

  test("compares irises, and says what a strip is", () => {
    const strip = (name: string) => sample(`irises/${name}.png`);
    expect(cli("verify", strip("1_1"), strip("1_2")).status).toBe(0);
    expect(cli("verify", strip("1_1"), strip("2_1"), "--method", "iris-euler").status).toBe(1);
    expectRefusal(cli("verify", print("1_1"), strip("1_1"), "--method", "iris-euler"), /1_1\.png: .*strip/);
    expectRefusal(cli("verify", print("1_1"), strip("1_1")), /first shows a finger and the second an eye/);
  });
});

describe("identify", () => {
  function galleryWithout(pattern: RegExp) {
    const folder = scratch();
    cpSync(sample("prints"), folder, { recursive: true, filter: (path) => !pattern.test(path) });
    return folder;
  }

  test("finds the finger, at a rate that allows for the gallery", () => {
    const gallery = galleryWithout(/_[23]\.png$/);
    writeFileSync(join(gallery, "torn_1.png"), "not an image");
    const { candidates, failures } = cliJson("identify", print("4_2"), gallery, "--top", 3, "--json");
    const pair = cliJson("verify", print("4_2"), print("4_1"), "--json");
    expect(candidates.map(({ match }) => match)).toEqual([true, false, false]);
    expect(candidates[0]).toMatchObject({ file: "4_1.png", score: pair.score });
    expect(candidates[0].fmr).toBeCloseTo(1 - (1 - pair.fmr) ** 10, 12);
    expect(failures).toMatchObject([{ file: "torn_1.png" }]);
  });

  test("lists copies of one image by name, on any number of threads", () => {
    const gallery = scratch();
    for (const name of "abcdefgh") copyFileSync(print("4_1"), join(gallery, `${name}.png`));
    const { candidates } = cliJson("identify", print("4_2"), gallery, "--threads", 8, "--json");
    expect(candidates.map(({ subject }) => subject).join("")).toBe("abcde");
  });

  test("has no candidate for a stranger", () => {
    const result = cli("identify", print("4_2"), galleryWithout(/\/4_\d\.png$/));
    expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(/^No candidate/) });
  });
});

test("train writes a model that verify uses, and a newer format is refused by name", () => {
  const model = join(scratch(), "model.json");
  expect(cli("train", sample("prints"), "--methods", "vortex", "-o", model).status).toBe(0);
  const saved = JSON.parse(readFileSync(model, "utf8"));
  expect(saved).toMatchObject({ version: 2, trained_on: [{ name: "prints", identities: 10 }] });
  const verify = ["verify", print("1_1"), print("1_2"), "--model", model];
  expect(cliJson(...verify, "--json")).toMatchObject({ match: true, fmr: 1e-3, at_floor: true });
  expectRefusal(cli(...verify, "--method", "lpot"), /not trained for lpot/);
  writeFileSync(model, JSON.stringify({ ...saved, version: 3 }));
  expectRefusal(cli(...verify), /model\.json: .*format version 3/);
});

test("every command's --help has an example", () => {
  const commandsOf = (...words: string[]): string[][] => {
    const names = cli(...words)
      .stderr.match(/choose a command from (.*);/)?.[1]
      .split(", ");
    return names?.flatMap((name) => commandsOf(...words, name)) ?? [words];
  };
  const commands = commandsOf();
  expect(commands).toContainEqual(["iris", "unwrap"]);
  for (const words of commands)
    expect(cli(...words, "--help").stdout).toMatch(new RegExp(`Example:\\s+topoprint ${words.join(" ")} `));
});
