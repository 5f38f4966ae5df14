import { copyFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  cli,
  cliJson,
  expectRefusal,
  hasReferenceData,
  reference,
  sample,
  scratchFolders,
} from "../support/project.js";

const scratch = scratchFolders();
const linesOf = (...path: string[]) =>
  readFileSync(join(...path), "utf8")
    .trimEnd()
    .split("\n");
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const quick = ["--methods", "betti-l1", "--protocol", "all-pairs"];

/** A folder of sample prints under other names. */
function folderOf(names: Record<string, string>) {
  const folder = scratch();
  for (const [name, print] of Object.entries(names)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    copyFileSync(sample(`prints/${print}.png`), join(folder, name));
  }
  return folder;
}

test("runs the default and the paper's seven, and its files agree with its summary", () => {
  const out = scratch();
  const summary = cliJson("benchmark", sample("prints"), "--out", out, "--json");
  expect(Object.keys(summary.methods).join()).toBe(
    "vortex,dt-l2-50,dt-l2-150,betti-l1,pi-l2,topolr,lpot,fusion",
  );
  expect(JSON.parse(linesOf(out, "summary.json")[0])).toEqual(summary);
  expect(summary.methods.fusion.folds.map(({ weight }) => typeof weight)).toEqual(Array(5).fill("number"));

  const [header, ...rows] = linesOf(out, "scores.csv").map((line) => line.split(","));
  expect(header.join()).toBe("method,fold,a,b,genuine,score");
  const scores = (genuine: string, fold?: string) =>
    rows
      .filter((row) => row[0] === "lpot" && row[4] === genuine && row[1] === (fold ?? row[1]))
      .map((row) => Number(row[5]));
  const auc = (fold: string) =>
    mean(
      scores("1", fold).flatMap((genuine) => scores("0", fold).map((impostor) => Number(genuine > impostor))),
    );
  expect(summary.methods.lpot.auc).toBeCloseTo(mean([..."12345"].map(auc)), 12);
  expect(linesOf(out, "lpot.genuine.txt").map(Number)).toEqual(scores("1"));
  expect(linesOf(out, "lpot.impostor.txt").map(Number)).toEqual(scores("0"));
  expect(linesOf(out, "lpot.bob.txt").filter((line) => line.startsWith("-1 "))).toHaveLength(
    scores("0").length,
  );
  expect(linesOf(out, "report.html").join()).toMatch(/>ROC<.*>DET<.*>CMC<.*>Impostor</);
});

test("has every ablation and both controls", () => {
  const summary = cliJson(
    "benchmark",
    sample("prints"),
    "--methods",
    "all",
    "--resolution-control",
    "--json",
  );
  expect(Object.keys(summary.methods)).toHaveLength(21);
  expect(summary.methods["fusion-equal"].weight).toBe(0.5);
  expect(summary.resolution_control).toHaveLength(10);
});

test("ignores strays, and names a corrupt image and duplicates", () => {
  const folder = scratch();
  cpSync(sample("prints"), folder, { recursive: true });
  for (const stray of [".DS_Store", "._1_1.png", "Thumbs.db", "README.txt"])
    writeFileSync(join(folder, stray), "x");
  writeFileSync(join(folder, "2_4.png"), readFileSync(sample("prints/2_1.png")).subarray(0, 999));
  copyFileSync(sample("prints/3_1.png"), join(folder, "3_4.png"));
  expect(cliJson("benchmark", folder, "--methods", "betti-l1,topolr", "--json")).toMatchObject({
    images: 32,
    identities: 10,
    failures: [{ file: "2_4.png" }],
    duplicates: [["3_1.png", "3_4.png"]],
  });
});

test("keeps a hostile name as text", () => {
  const folder = folderOf({ "=1+1_1.png": "1_1", "=1+1_2.png": "1_2", "b_1.png": "2_1", "b_2.png": "2_2" });
  writeFileSync(join(folder, "<img onerror=alert(1)>_1.png"), "x");
  const out = scratch();
  expect(cli("benchmark", folder, ...quick, "--out", out).status).toBe(0);
  expect(linesOf(out, "report.html").join()).toContain("&#60;img onerror");
  expect(linesOf(out, "report.html").join()).not.toContain("<img");
  expect(linesOf(out, "scores.csv").join()).toContain(",'=1+1_1.png,'=1+1_2.png,1,");
});

test("takes a folder for each person, and says which protocol suits a small set", () => {
  const folder = folderOf({ "a/x.png": "1_1", "a/y.png": "1_2", "b/x.png": "2_1", "b/y.png": "2_2" });
  expect(cliJson("benchmark", folder, ...quick, "--json").methods["betti-l1"].genuine_pairs).toBe(2);
  expectRefusal(cli("benchmark", folder), /too few for five folds.*all-pairs/);
  expectRefusal(cli("benchmark", join(folder, "a")), /a: no identity has two images/);
  expectRefusal(cli("benchmark", folderOf({ "1_1.png": "1_1", "1_2.png": "1_2" })), /one identity/);
  expectRefusal(cli("benchmark", scratch()), /holds no images/);
  expectRefusal(cli("benchmark", folder, "--compare-paper"), /needs FVC2000 DB1_A/);
});

test("--compare-paper uses the authors' folds and prints their figures", () => {
  const folder = scratch();
  cli("synth", folder, "--identities", 100, "--impressions", 2, "--width", 200, "--height", 200);
  const out = scratch();
  const methods = ["--methods", "betti-l1,topolr-global-only", "--resolution-control"];
  const { stdout } = cli("benchmark", folder, "--compare-paper", ...methods, "--out", out);
  expect(stdout).toMatch(/topolr-global-only +this run.*\ntopolr-global-only +paper +0\.904/);
  expect(stdout).toMatch(/\nridge +10 .*\nridge, paper +10 +0\.83 +1\.00/);
  expect(stdout).toMatch(/this run.*\n.*release 1\.1\.0 +0\.884 +20\.1 .*\n.*paper +0\.847/);
  expect(linesOf(out, "scores.csv").join()).toContain("betti-l1,2,3_1.png,3_2.png,1,");
});

test.runIf(hasReferenceData)("agrees with the authors' code on 65 real fingers", () => {
  const folds = reference("golden/uareu_folds.csv");
  const { methods } = cliJson(
    "benchmark",
    reference("golden/uareu_enhanced"),
    "--folds",
    folds,
    "--methods",
    "paper",
    "--json",
  );
  const rows = linesOf(reference("golden/uareu_metrics.csv")).map((line) => line.split(","));
  for (const [name, ours] of Object.entries<Record<string, number>>(methods)) {
    const gap = (figure: string) =>
      Math.abs(
        ours[figure] -
          mean(rows.filter((row) => row[0] === name).map((row) => Number(row[rows[0].indexOf(figure)]))),
      );
    expect(gap("auc"), name).toBeLessThan(["lpot", "topolr", "fusion"].includes(name) ? 0.015 : 0.0005);
    expect(gap("eer"), name).toBeLessThan(0.02);
    expect(gap("tar_1e2"), name).toBeLessThan(0.05);
  }
});
