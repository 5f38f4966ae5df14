import { copyFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pngFile } from "../support/image-files.js";
import { cli, cliJson, hasReferenceData, reference, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const irises = sample("irises");

function writePng(width: number, height: number, gray: (x: number, y: number) => number) {
  const path = join(scratch(), "picture.png");
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => gray(x, y)));
  writeFileSync(path, pngFile(width, rows));
  return path;
}

/** The benchmark says what it understood first, so the refusal need not be the only line. */
function expectRefusal(args: (string | number)[], message: RegExp) {
  const { status, stdout, stderr } = cli("iris", ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
}

describe("iris features", () => {
  test("counts the components and holes of each cell", () => {
    const isRing = (x: number, y: number) => Math.abs(x - 5) + Math.abs(y - 4) === 2;
    const strip = writePng(96, 8, (x, y) => (isRing(x, y) || (x === 20 && y === 1) ? 0 : 200));
    expect(cli("iris", "features", strip, "--grid", "1x2").stdout.split("\n")).toEqual([
      "file,betti0_row0_column0,betti1_row0_column0,ratio_row0_column0," +
        "betti0_row0_column1,betti1_row0_column1,ratio_row0_column1",
      `${strip},2,1,0.5,0,0,0`,
      "",
    ]);
  });

  test("writes a row for each strip of a folder, on a grid that does not divide them", () => {
    const file = join(scratch(), "features.csv");
    expect(cli("iris", "features", irises, "--grid", "5x7", "-o", file).status).toBe(0);
    const widths = readFileSync(file, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => line.split(",").length);
    expect(widths).toEqual(Array(1 + readdirSync(irises).length).fill(1 + 3 * 5 * 7));
  });

  test("names a file that fails, and goes on", () => {
    const { status, stdout, stderr } = cli(
      "iris",
      "features",
      sample("prints/1_1.png"),
      join(irises, "1_1.png"),
    );
    expect([status, stdout.trimEnd().split("\n").length]).toEqual([0, 2]);
    expect(stderr).toMatch(/skipped .*prints.1_1\.png: no eye/);
  });

  test("says what it needs when given a fingerprint or a blank", () => {
    expectRefusal(["features", sample("prints")], /no eye was found.*or an unwrapped strip/);
    expectRefusal(["features", writePng(432, 48, () => 128)], /an iris strip is the ring of the iris/);
  });

  test("refuses a malformed grid and one finer than the strip", () => {
    expectRefusal(["features", irises, "--grid", "6by54"], /as in 6x54/);
    expectRefusal(["features", irises, "--grid", "54x6"], /finer than the strip/);
  });
});

describe("iris benchmark", () => {
  test("gives the same summary on any number of threads", () => {
    const run = (threads: number) =>
      cliJson("iris", "benchmark", irises, "--runs", 6, "--threads", threads, "--json");
    const summary = run(1);
    expect(summary).toMatchObject({
      classifier: "logistic",
      grid: "6x54",
      runs: 6,
      subjects: 4,
      held_out: 4,
    });
    const accuracies: number[] = summary.results[0].accuracies;
    expect(summary.accuracy.mean).toBeCloseTo(accuracies.reduce((sum, value) => sum + value) / 6, 12);
    expect(summary.published).toBeUndefined();
    expect(run(3)).toEqual(summary);
  });

  test("prints the paper's three tables from one command, and writes a report", () => {
    const out = join(scratch(), "results");
    const { stdout } = cli(
      "iris",
      "benchmark",
      irises,
      "--compare-paper",
      "--runs",
      2,
      "--cnn-runs",
      1,
      "-o",
      out,
    );
    const report = readFileSync(join(out, "report.html"), "utf8");
    for (const text of [stdout, report]) {
      expect(text).toMatch(
        /Table 1.*94\.22 ± 1\.38.*Table 2.*96\.44 ± 1\.32.*Table 3.*94\.63 ± 1\.26.*euler/s,
      );
      expect(text).toContain("IIT Delhi Iris Database");
    }
    expect(report.match(/<svg/g)).toHaveLength(5);
    expect(report).not.toMatch(/\b(nan|inf)\b/);
    expect(readFileSync(join(out, "runs.csv"), "utf8").trimEnd().split("\n")).toHaveLength(1 + 7 * 2 + 1);
    expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).published).toEqual({
      mean: 0.9778,
      sd: 0.0082,
    });
  });

  test("names what it leaves out and what is duplicated, and keeps names as text", () => {
    const folder = scratch();
    const hostile = "<img onerror=x>";
    cpSync(irises, folder, { recursive: true });
    copyFileSync(join(irises, "1_1.png"), join(folder, `${hostile}_1.png`));
    writeFileSync(join(folder, "2_9.png"), "not a picture");
    const out = scratch();
    const { status, stdout, stderr } = cli("iris", "benchmark", folder, "--runs", 1, "--json", "-o", out);
    expect(status).toBe(0);
    expect(stderr).toContain(`Subject ${hostile} has a single strip`);
    expect(JSON.parse(stdout)).toMatchObject({
      subjects: 4,
      single_strip_subjects: [hostile],
      duplicates: [["1_1.png", `${hostile}_1.png`]],
      failures: [{ file: "2_9.png" }],
    });
    expect(readFileSync(join(out, "report.html"), "utf8")).not.toContain("<img");
  });

  test("refuses what it cannot do, and writes nothing", () => {
    const out = join(scratch(), "results");
    expectRefusal(["benchmark", sample("prints"), "-o", out], /no eye was found/);
    expect(existsSync(join(out, "summary.json"))).toBe(false);
    expectRefusal(["benchmark", irises, "--identities", "1-1"], /two or more subjects/);
    expectRefusal(["benchmark", irises, "--classifier", "forest"], /logistic, knn, svm, cnn, euler/);
    expectRefusal(["benchmark", irises, "--runs", 0], /from 1 to 10000/);
    expectRefusal(["benchmark", irises, "--cnn-runs", 2], /use --runs/);
  });

  test.skipIf(!hasReferenceData)(
    "comes near the paper on the IIT Delhi set, and the Euler matcher beats it",
    () => {
      const run = (...args: (string | number)[]) =>
        cliJson("iris", "benchmark", reference("data/iitd_normalized"), "--json", ...args).accuracy.mean;
      // Three standard errors of a mean of five runs.
      expect(Math.abs(run("--runs", 5) - 0.9778)).toBeLessThan(0.011);
      expect(run("--classifier", "euler", "--identities", "113-224", "--runs", 20)).toBeGreaterThan(0.991);
    },
  );
});
