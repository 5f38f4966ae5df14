import { spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, cliPath, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const print = sample("prints/1_1.png");
const quick = ["--methods", "dt-l2-50", "--protocol", "all-pairs"];
const contentsOf = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

function fourPrints() {
  const folder = scratch();
  for (const name of ["1_1.png", "1_2.png", "2_1.png", "2_2.png"])
    copyFileSync(sample(`prints/${name}`), join(folder, name));
  return folder;
}

test("no command replaces an input, by any path or link", () => {
  const folder = fourPrints();
  const input = join(folder, "1_1.png");
  const links = scratch();
  symlinkSync(input, join(links, "soft.png"));
  linkSync(input, join(links, "hard.png"));
  symlinkSync(folder, join(links, "folder"));
  const before = contentsOf(folder);
  for (const output of [
    input,
    ...["soft.png", "hard.png", "folder/1_1.png"].map((name) => join(links, name)),
  ])
    expectRefusal(cli("enhance", input, "-o", output), /is an input/);
  symlinkSync(input, join(links, "diagram.csv"));
  expectRefusal(cli("diagram", input, "-o", join(links, "diagram.csv")), /is an input/);
  expectRefusal(cli("diagram", input, "-o", input), /1_1\.png: cannot write/);
  expectRefusal(cli("features", "-o", input, join(folder, "1_2.png")), /1_1\.png: cannot write/);
  expect(contentsOf(folder)).toEqual(before);
});

test("a user's picture or array is never replaced, whatever it is called, but an earlier output is", () => {
  const folder = scratch();
  copyFileSync(print, join(folder, "scan"));
  const header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 1), }".padEnd(117);
  writeFileSync(join(folder, "field.npy"), `\x93NUMPY\x01\x00\x76\x00${header}\n\0\0\0\0`, "latin1");
  const before = contentsOf(folder);
  for (const command of ["diagram", "enhance"])
    expectRefusal(cli(command, print, "-o", join(folder, "scan")), /it is a picture/);
  expectRefusal(cli("features", "-o", join(folder, "field.npy"), print), /it is an array/);
  expect(contentsOf(folder)).toEqual(before);
  for (const _ of [1, 2]) {
    expect(cli("enhance", print, "-o", join(folder, "ridges.png")).status).toBe(0);
    expect(cli("features", print, "-o", join(folder, "features.npy")).status).toBe(0);
  }
});

test("an output is what its extension says, or is refused", () => {
  const folder = scratch();
  expectRefusal(cli("diagram", print, "-o", join(folder, "x.png")), /writes csv.*not png/);
  expectRefusal(cli("diagram", print, "--format", "json", "-o", join(folder, "x.csv")), /\.csv stands for/);
  expectRefusal(cli("enhance", print, "-o", join(folder, "x.JPG")), /writes png, tif.*not jpg/);
  expectRefusal(cli("train", fourPrints(), "-o", join(folder, "model.pdf")), /no \.pdf files/);
  expect(readdirSync(folder)).toEqual([]);
  for (const name of ["x.png", "x.tif"]) cli("enhance", print, "-o", join(folder, name));
  expect(readFileSync(join(folder, "x.tif")).toString("latin1", 0, 3)).toBe("II*");
  expect(cli("diagram", join(folder, "x.tif")).stdout).toBe(cli("diagram", join(folder, "x.png")).stdout);
  expect(cli("diagram", print, "--format", "pers", "-o", join(folder, "x.txt")).status).toBe(0);
});

test("synth neither replaces prints nor mixes two populations", () => {
  const folder = scratch();
  const synth = (...options: (string | number)[]) =>
    cli("synth", folder, "--impressions", 1, "--iris", ...options);
  expect(synth("--identities", 2).status).toBe(0);
  const before = contentsOf(folder);
  expect(synth("--identities", 2).status).toBe(0);
  expectRefusal(synth("--identities", 2, "--seed", 1), /already holds other images/);
  expectRefusal(synth("--identities", 1), /such as 2_1\.png/);
  expect(contentsOf(folder)).toEqual(before);
});

test("a second benchmark leaves none of the first one's scores, and keeps other files", () => {
  const [folder, out] = [fourPrints(), scratch()];
  cli("benchmark", folder, "--methods", "betti-l1", "--protocol", "all-pairs", "--out", out);
  writeFileSync(join(out, "nbis.genuine.txt"), "1\n");
  cli("benchmark", folder, ...quick, "--out", out);
  expect(readdirSync(out).filter((name) => name.endsWith(".genuine.txt"))).toEqual([
    "dt-l2-50.genuine.txt",
    "nbis.genuine.txt",
  ]);
});

test("a link that loops and a folder that cannot be read are named, and the run goes on", () => {
  const folder = fourPrints();
  symlinkSync("loop", join(folder, "loop"));
  symlinkSync(".", join(folder, "again"));
  mkdirSync(join(folder, "locked"));
  chmodSync(join(folder, "locked"), 0);
  const { stdout, stderr } = cli("benchmark", folder, ...quick, "--json");
  chmodSync(join(folder, "locked"), 0o700);
  expect(JSON.parse(stdout).images).toBe(4);
  expect(stderr).toMatch(/skipped .*loop: /);
  if (process.getuid?.() !== 0) expect(stderr).toMatch(/skipped .*locked: Permission denied/);
});

test("a folder's images come with 2 before 10", () => {
  const folder = scratch();
  for (const name of ["10", "2", "1"]) cpSync(print, join(folder, `${name}.png`));
  expect(cli("features", folder).stdout.match(/\d+\.png/g)).toEqual(["1.png", "2.png", "10.png"]);
});

test("a name that is not UTF-8 leaves the report and the summary valid", () => {
  const [folder, out] = [fourPrints(), scratch()];
  writeFileSync(Buffer.concat([Buffer.from(folder), Buffer.from("/Jos\xe9.png", "latin1")]), "x");
  expect(cli("benchmark", folder, ...quick, "--out", out).status).toBe(0);
  for (const name of ["report.html", "summary.json"])
    expect(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(join(out, name)))).toContain(
      "Jos\ufffd",
    );
});

test("a closed pipe does not turn two fingers into a match", () => {
  const script = 'trap "" PIPE; exec 3> >(true); wait $!; "$0" verify "$1" "$2" >&3';
  const other = sample("prints/2_1.png");
  expect(spawnSync("bash", ["-c", script, cliPath, print, other], { encoding: "utf8" })).toMatchObject({
    status: 1,
    stderr: "",
  });
});

test("enhancing a ridge map at another resolution keeps its ridges white", () => {
  const [first, second] = ["first.tif", "second.tif"].map((name) => join(scratch(), name));
  cli("enhance", print, "-o", first);
  cli("enhance", first, "--dpi", 499, "-o", second);
  // The pixels of an uncompressed TIFF file follow its header of eight bytes. The second is 301 wide.
  const [before, after] = [first, second].map((path) => readFileSync(path).subarray(8));
  const kept = before.subarray(0, 300 * 300).filter((value, i) => value === after[i + Math.floor(i / 300)]);
  expect(kept.length / (300 * 300)).toBeGreaterThan(0.85);
});
