import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, truncateSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pngFile } from "../support/image-files.js";
import { cli, cliJson, cliPath, expectRefusal, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const print = sample("prints/1_1.png");
const shell = (script: string, ...args: string[]) =>
  spawnSync("bash", ["-c", script, cliPath, ...args], { encoding: "utf8" });
const contentsOf = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);

function imageOf(rows: ArrayLike<number>[]) {
  const path = join(scratch(), "image.png");
  writeFileSync(path, pngFile(rows[0].length, rows));
  return path;
}

const ring = () =>
  imageOf([
    [1, 2, 3],
    [8, 90, 4],
    [7, 6, 5],
  ]);

test("diagram gives each pair with its pixels, in each format", () => {
  expect(cliJson("diagram", ring(), "--format", "json").pairs).toEqual([
    { dim: 0, birth: 1, death: null, birth_xy: [0, 0], death_xy: null },
    { dim: 1, birth: 8, death: 90, birth_xy: [0, 1], death_xy: [1, 1] },
  ]);
  expect(cli("diagram", ring()).stdout).toBe(
    "dim,birth,death,birth_x,birth_y,death_x,death_y\n0,1,inf,0,0,,\n1,8,90,0,1,1,1\n",
  );
  expect(
    cli("diagram", imageOf([[255, 0, 78]]), "--superlevel", "--format", "pers")
      .stdout.split("\n")
      .sort(),
  ).toEqual(["", "# superlevel filtration: births and deaths are negated", "0 -255 inf", "0 -78 0"]);
  const picture = join(scratch(), "diagram.svg");
  cli("diagram", print, "--filtration", "ridge", "--enhance", "-o", picture);
  expect(readFileSync(picture, "utf8")).toMatch(/^<svg .*Loops/s);
});

test("features writes the same numbers as CSV and for NumPy", () => {
  const options = [ring(), "--low", 0, "--high", 100, "--samples", 3];
  const [header, row] = cli("features", ...options).stdout.split("\n");
  expect(header).toBe("file,betti0_at_0,betti0_at_50,betti0_at_100,betti1_at_0,betti1_at_50,betti1_at_100");
  expect(row).toMatch(/image\.png,0,1,1,0,1,0$/);
  const path = join(scratch(), "features.npy");
  cli("features", ...options, "-o", path);
  const bytes = new Uint8Array(readFileSync(path));
  expect(Buffer.from(bytes).toString("latin1", 0, 128)).toMatch(/^\x93NUMPY.*'shape': \(1, 6\)} +\n$/s);
  expect([...new Float32Array(bytes.buffer, 128)]).toEqual([0, 1, 1, 0, 1, 0]);
});

test.each([
  ["euler", 50],
  ["image", 800],
  ["landscape", 300],
])("features --kind %s names each of its %i columns", (kind, count) => {
  const lines = cli("features", print, "--kind", kind).stdout.trimEnd().split("\n");
  expect(lines.map((line) => line.split(",").length)).toEqual([count + 1, count + 1]);
});

test("an enhanced print scores as its original does", () => {
  const ridges = join(scratch(), "ridges.png");
  expect(cli("enhance", print, "-o", ridges).status).toBe(0);
  expect(cliJson("verify", print, ridges, "--method", "pi-l2", "--json").score).toBeCloseTo(0, 9);
});

test("a disk that fills up leaves earlier results as they were", () => {
  const out = scratch();
  cli("benchmark", sample("prints"), "--methods", "betti-l1", "--out", out);
  const before = contentsOf(out);
  // The limit lets the summary through, and stops a later file.
  const result = shell(
    'ulimit -f 14; "$0" benchmark "$1" --methods pi-l2 --protocol all-pairs --out "$2"',
    sample("prints"),
    out,
  );
  expectRefusal(result, /cannot write/);
  expect(contentsOf(out)).toEqual(before);
  expectRefusal(shell('"$0" diagram "$1" >/dev/full', print), /standard output/);
  expectRefusal(cli("benchmark", sample("prints"), "--out", join(print, "results")), /is not a folder/);
});

test("an interrupt leaves one whole file and no draft", async () => {
  const noise = imageOf(
    Array.from({ length: 1500 }, (_, y) =>
      Uint8Array.from({ length: 1500 }, (_, x) => (x * x * 31 + y * y * 17 + x * y) % 251),
    ),
  );
  const out = scratch();
  writeFileSync(join(out, "diagram.csv"), "earlier");
  const watcher = watch(out, () => child.kill("SIGINT"));
  const child = spawn(cliPath, ["diagram", noise, "-o", join(out, "diagram.csv")]);
  await once(child, "exit");
  watcher.close();
  const [[name, content], ...drafts] = contentsOf(out);
  expect([name, drafts]).toEqual(["diagram.csv", []]);
  expect(content === "earlier" || content === cli("diagram", noise).stdout).toBe(true);
});

test("a closed pipe ends quietly", () => {
  expect(shell('"$0" diagram "$1" | head -n 1', print)).toMatchObject({
    stdout: expect.stringMatching(/^dim/),
    stderr: "",
  });
});

test("an oversized file is refused under a memory cap", () => {
  const huge = join(scratch(), "huge.png");
  writeFileSync(huge, "");
  truncateSync(huge, 2 ** 31);
  expectRefusal(shell('ulimit -v 1000000; "$0" diagram "$1"', huge), /huge\.png: .*limit of 512 MiB/);
});
