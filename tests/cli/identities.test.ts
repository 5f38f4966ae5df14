import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliJson, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const quick = ["--methods", "dt-l2-50", "--protocol", "all-pairs"];
const prints = [1, 2, 3, 4].flatMap((finger) => [1, 2, 3].map((n) => ({ finger, n })));
type Layout = (finger: number, n: number) => string;
const flat: Layout = (finger, n) => `10${finger}_${n}.png`;
const person = (finger: number) => `00${Math.ceil(finger / 2)}`;
const side = (finger: number) => "LR"[finger % 2];

function laidOut(layout: Layout, kind = "prints") {
  const folder = scratch();
  for (const { finger, n } of prints) {
    const path = join(folder, layout(finger, n));
    mkdirSync(dirname(path), { recursive: true });
    copyFileSync(sample(`${kind}/${finger}_${n}.png`), path);
  }
  return folder;
}

function figuresOf(folder: string, ...options: string[]) {
  const { auc, eer, genuine_pairs, rank1, intervals } = cliJson(
    "benchmark",
    folder,
    ...quick,
    ...options,
    "--json",
  ).methods["dt-l2-50"];
  return { auc, eer, genuine_pairs, rank1, intervals };
}

test("each ambiguous layout is refused, and gives the flat folder's figures with the option named", () => {
  const expected = figuresOf(laidOut(flat));
  const layouts: [Layout, string][] = [
    [(f, n) => `day${n}/${flat(f, n)}`, "{id}_{n}"],
    [(f, n) => `${n < 3 ? "train" : "test"}/${flat(f, n)}`, "{id}_{n}"],
    [(f, n) => `DB${f < 3 ? 1 : 3}_B/${flat(f % 2, n)}`, "{folder}/{id}_{n}"],
    [(f, n) => `${person(f)}/${f < 3 ? "L" : "R"}/${person(f)}_L${f % 2}_${n}.png`, "{id}_{n}"],
    [(f, n) => `${person(f)}/${f % 2 ? "thumb" : "index"}_${n}.png`, "{folder}/{id}_{n}"],
    [(f, n) => `${person(f)}/0${n + 5 * (f % 2)}_${side(f)}.png`, "{folder}/{n}_{id}"],
  ];
  for (const [layout, pattern] of layouts) {
    const folder = laidOut(layout);
    const refusal = cli("benchmark", folder, ...quick);
    expectRefusal(refusal, /can be read in \d ways/);
    expect(refusal.stderr).toContain(`--pattern '${pattern}' gives 12 images of 4 identities`);
    expect(figuresOf(folder, "--pattern", pattern)).toEqual(expected);
  }
  expect(figuresOf(laidOut((f, n) => (n === 3 && f > 1 ? "retakes/" : "") + flat(f, n)))).toEqual(expected);
});

test("identities that differ only in case or leading zeros are refused, unless a pattern keeps them", () => {
  for (const odd of ["F101", "f0101"]) {
    const folder = laidOut((f, n) => (f === 1 && n === 1 ? `${odd}_1.png` : `f${flat(f, n)}`));
    expectRefusal(cli("benchmark", folder, ...quick), /differ only in case or leading zeros/);
    expect(cliJson("benchmark", folder, ...quick, "--pattern", "{id}_{n}", "--json").identities).toBe(5);
  }
});

test("says what it understood, in the terminal, the summary and the report", () => {
  const [folder, out] = [laidOut(flat), scratch()];
  copyFileSync(sample("prints/1_1.png"), join(folder, "101_1 (1).png"));
  copyFileSync(sample("prints/5_1.png"), join(folder, "105_1.png"));
  writeFileSync(join(folder, "Thumbs.db"), "x");
  const { stdout, stderr } = cli("benchmark", folder, ...quick, "--out", out);
  expect(stdout).toMatch(
    /^By the pattern \{id\}_\{n\}: 13 images of 5 identities.*\n.*Thumbs\.db\n.*one image: 105\n/,
  );
  expect(stderr).toMatch(/Left out.*101_1 \(1\)\.png/);
  expect(JSON.parse(readFileSync(join(out, "summary.json"), "utf8")).reading).toMatchObject({
    left_out: ["101_1 (1).png"],
    ignored: ["Thumbs.db"],
    singles: ["105"],
  });
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch(/Thumbs\.db.*101_1 \(1\)/s);
});

test("labels give the identities, in UTF-8 or UTF-16", () => {
  const layout: Layout = (f, n) => `é${"abcd"[f - 1]}${"xyz"[n - 1]}.png`;
  const folder = laidOut(layout);
  const text = `\ufefffile\tidentity\r\n${prints.map(({ finger, n }) => `${layout(finger, n)}\t${finger}\r\n`).join("")}`;
  const labels = join(scratch(), "labels.csv");
  for (const encoding of ["utf8", "utf16le"] as const) {
    writeFileSync(labels, text, encoding);
    expect(figuresOf(folder, "--labels", labels)).toEqual(figuresOf(laidOut(flat)));
  }
});

test("train, iris benchmark and enrol read identities by the same rules", () => {
  const byDay: Layout = (f, n) => `day${n}/${flat(f, n)}`;
  const train = ["train", laidOut(byDay), "--methods", "dt-l2-50", "-o", join(scratch(), "model.json")];
  const iris = ["iris", "benchmark", laidOut(byDay, "irises"), "--runs", 1];
  for (const command of [train, iris]) {
    expectRefusal(cli(...command), /--pattern '\{id\}_\{n\}'/);
    const { status, stdout, stderr } = cli(...command, "--pattern", "{id}_{n}");
    expect(status).toBe(0);
    expect(stdout + stderr).toMatch(/By the pattern.*4 identities/);
  }
  const enrol = ["enrol", join(scratch(), "gallery.db"), laidOut(byDay, "irises")];
  expectRefusal(cli(...enrol), /--pattern '\{id\}_\{n\}'/);
  expect(cliJson(...enrol, "--pattern", "{id}_{n}", "--json").added).toBe(12);
});

test("--pairs scores a list, as all-pairs scores those pairs", () => {
  const [folder, all, some] = [laidOut(flat), scratch(), scratch()];
  const list = join(scratch(), "pairs.csv");
  writeFileSync(list, "a,b\n101_2.png,101_1.png\n101_1.png,103_3.png\n101_1.png,101_2.png\n");
  cli("benchmark", folder, ...quick, "--out", all);
  const summary = cliJson(
    "benchmark",
    folder,
    "--methods",
    "dt-l2-50",
    "--pairs",
    list,
    "--out",
    some,
    "--json",
  );
  expect(summary).toMatchObject({ protocol: "pairs", images: 3 });
  const rows = (out: string) => readFileSync(join(out, "scores.csv"), "utf8").trimEnd().split("\n");
  expect(rows(some)).toEqual(rows(all).filter((row) => /^method|,101_1\.png,(101_2|103_3)/.test(row)));
  expectRefusal(cli("benchmark", folder, "--pairs", list, "--protocol", "folds"), /not under the folds/);
});
