import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const textOf = (...path: string[]) => readFileSync(join(...path), "utf8");
const prints = scratch();
cpSync(sample("prints"), prints, { recursive: true });
writeFileSync(join(prints, "2_4.png"), "damaged");

function benchmark(protocol: string, methods = "betti-l1") {
  const out = scratch();
  const { stdout } = cli("benchmark", prints, "--methods", methods, "--protocol", protocol, "--out", out);
  return { out, stdout, summary: JSON.parse(textOf(out, "summary.json")) };
}

test.each(["folds", "all-pairs", "fvc"])(
  "our own scores under %s give the benchmark's figures",
  (protocol) => {
    const { out, summary } = benchmark(protocol);
    const again = cliJson("evaluate", join(out, "scores.csv"), "--json");
    expect(again.eer_rule).toBe(protocol === "fvc" ? "fvc" : "closest");
    expect(summary).toMatchObject(again);
    expect(Object.keys(again.methods["betti-l1"])).toEqual(
      expect.arrayContaining(["eer", "intervals", "roc"]),
    );
  },
);

test("a failed pair is nan, or just the lowest score for pyeer, and each file gives the same figures", () => {
  const { out, summary } = benchmark("all-pairs");
  expect(textOf(out, "scores.csv").match(/,nan\n/g)).toHaveLength(30);
  expect(textOf(out, "betti-l1.bob.txt").match(/ nan\n/g)).toHaveLength(30);
  const { auc, eer, fmr100, histogram } = summary.methods["betti-l1"];
  expect(Math.min(...textOf(out, "betti-l1.genuine.txt").trim().split("\n").map(Number))).toBeCloseTo(
    histogram.low,
    9,
  );
  for (const kinds of [["bob"], ["genuine", "impostor"]]) {
    const files = kinds.map((kind) => join(out, `betti-l1.${kind}.txt`));
    expect(cliJson("evaluate", ...files, "--json").methods["betti-l1"]).toMatchObject({ auc, eer, fmr100 });
  }
});

test("a figure that the pairs cannot support is unavailable, and Rank-1 has its gallery", () => {
  const { stdout, summary } = benchmark("folds");
  for (const figure of ["fmr100", "fmr1000", "tar_1e3"])
    expect(summary.methods["betti-l1"]).not.toHaveProperty(figure);
  expect(summary.methods["betti-l1"]).toHaveProperty("tar_1e2");
  expect(stdout).toMatch(/betti-l1 .* – +– +[\d.]+ +[\d.]+ \(2\)\n/);
  expect(stdout).toMatch(/averages the folds\. The score files pool them/);
});

test("several systems share one plot, and two are fused", () => {
  const { out } = benchmark("all-pairs", "betti-l1,pi-l2");
  const theirs = join(scratch(), "theirs.txt");
  const rows = textOf(out, "scores.csv").matchAll(/^pi-l2,0,(.*)\.png,(.*)\.png,.,(.*)$/gm);
  writeFileSync(theirs, [...rows].map(([, a, b, score]) => `m/${b}.xyt m/${a}.xyt ${score}\n`).join(""));
  const both = scratch();
  const { methods } = cliJson("evaluate", out, theirs, "--fuse", "betti-l1", "--out", both, "--json");
  expect(Object.keys(methods)).toEqual(["betti-l1", "pi-l2", "theirs", "betti-l1+theirs"]);
  expect(methods.theirs.eer).toBe(methods["pi-l2"].eer);
  expect(textOf(both, "report.html")).toMatch(/>ROC<.*>betti-l1\+theirs<.*>DET</s);
  expect(cliJson("evaluate", join(both, "fused.csv"), "--json").methods["betti-l1+theirs"].auc).toBe(
    methods["betti-l1+theirs"].auc,
  );
});

test("a failure of the paper's methods alone says so", () => {
  const folder = scratch();
  for (const name of ["1_1", "1_2", "2_1", "2_2"])
    cpSync(sample(`prints/${name}.png`), join(folder, `${name}.png`));
  cli("extract", sample("prints/1_3.png"), "-o", join(folder, "1_3.tpt"));
  expect(cli("benchmark", folder, "--protocol", "all-pairs").stderr).toMatch(
    /1_3\.tpt failed under the paper's methods, and there scores lowest/,
  );
});
