import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { npyFile } from "../support/arrays.js";
import { pngFile } from "../support/image-files.js";
import {
  cli,
  cliJson,
  cliPath,
  expectRefusal,
  hasReferenceData,
  reference,
  sample,
  scratchFolders,
} from "../support/project.js";

const scratch = scratchFolders();

function save(name: string, content: Uint8Array | string, folder = scratch()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const ringFile = (low: number, high: number) =>
  pngFile(3, [
    [low, low, low],
    [low, high, low],
    [low, low, low],
  ]);
const ring = (low: number, high: number) => save("ring.png", ringFile(low, high));
const hollowCube = () =>
  save("cube.npy", npyFile([3, 3, 3], new Float64Array(27).fill(1).fill(1.000000001, 13, 14)));
const pers = (...args: string[]) => cli("diagram", ...args, "--format", "pers").stdout;

describe("diagram", () => {
  test("a volume has voids, in its own numbers and with three coordinates", () => {
    expect(cli("diagram", hollowCube()).stdout).toMatch(
      /^dim,birth,death,birth_x,birth_y,birth_z,death_x,death_y,death_z\n0,1,inf,0,0,0,,,\n2,1,1.000000001,\d,\d,\d,1,1,1\n$/,
    );
    expect(cliJson("diagram", hollowCube(), "--dim", 2, "--format", "json")).toMatchObject({
      depth: 3,
      pairs: [{ dim: 2, death_xyz: [1, 1, 1] }],
    });
  });

  test("masked cells never enter, and short pairs can be left out", () => {
    expect(pers(ring(2, 9), "--mask", ring(255, 0))).toBe("0 2 inf\n1 2 inf\n");
    expect(pers(ring(2, 9), "--min-persistence", "7")).toBe("0 2 inf\n");
    expectRefusal(
      cli("diagram", hollowCube(), "--mask", ring(1, 1)),
      /the mask is 3x3, but what it masks is 3x3x3/,
    );
    expectRefusal(cli("diagram", save("a.npy", npyFile([2], Float64Array.of(1, Number.NaN)))), /NaN.*mask/);
  });

  test("a figure takes a kind, a title and a size", () => {
    const { stdout } = cli(
      "diagram",
      hollowCube(),
      "--figure",
      "barcode",
      "--title",
      "Mine",
      "--width",
      640,
      "--height",
      240,
    );
    expect(stdout).toMatch(/^<svg .*width="640" height="240".*>Mine<.*∞.*Voids/s);
    expectRefusal(cli("diagram", hollowCube(), "--title", "Mine", "--format", "csv"), /for an svg file/);
    expectRefusal(cli("diagram", hollowCube(), "--figure", "euler", "--dim", 1), /all dimensions/);
  });

  test.skipIf(!hasReferenceData).each([
    ["stack.tif", "0 10 inf\n2 10 200\n"],
    ["float64.tif", "0 1 inf\n1 1 1.000000001\n"],
    ["int64.tif", "0 1 inf\n1 1 4\n"],
    ["ring.npy", "0 3 inf\n1 3 8\n"],
    ["infinite.tif", "0 2 inf\n1 2 6\n"],
  ])("%s", (name, pairs) => expect(pers(reference(`cases/arrays/${name}`))).toBe(pairs));
});

describe("features", () => {
  test("rows are named, in natural order, and a bad file is left out", () => {
    const folder = scratch();
    for (const name of [10, 2, 0, 1]) save(`${name}.png`, ringFile(name, 200), folder);
    save("3.png", ringFile(3, 200).subarray(0, 40), folder);
    const out = join(scratch(), "x.npy");
    const { status, stderr } = cli("features", folder, "--kind", "entropy", "-o", out);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^topoprint: skipped .*3\.png: [^\n]+\n$/)]);
    expect(readFileSync(out, "latin1")).toContain("'shape': (4, 2)");
    const rows = readFileSync(out.replace(".npy", ".rows.csv"), "utf8").trimEnd().split("\n");
    expect(rows.map((row) => basename(row))).toEqual(["file", "0.png", "1.png", "2.png", "10.png"]);
    expectRefusal(cli("features", join(folder, "3.png")), /3\.png/);
  });

  test("a pipe is read, though its range must be found first", () => {
    const file = ring(2, 200);
    const piped = spawnSync("bash", ["-c", 'cat "$1" | "$0" features /dev/stdin', cliPath, file], {
      encoding: "utf8",
    });
    expect(piped.stdout).toBe(cli("features", file).stdout.replace(file, "/dev/stdin"));
  });

  test("levels follow the bits in use, and an image among volumes has no voids", () => {
    const twelveBit = save("a.npy", npyFile([1, 2], Uint16Array.of(7, 3000)));
    const [header, first] = cli(
      "features",
      twelveBit,
      save("b.npy", npyFile([2, 2, 2], new Uint16Array(8))),
      "--samples",
      2,
    ).stdout.split("\n");
    expect(header).toBe(
      "file,betti0_at_0,betti0_at_4095,betti1_at_0,betti1_at_4095,betti2_at_0,betti2_at_4095",
    );
    expect(first).toBe(`${twelveBit},0,1,0,0,0,0`);
  });
});

describe("distance", () => {
  test("is one number for two inputs, in one dimension or in all", () => {
    const pair = [ring(2, 20), ring(3, 24)];
    expect(cli("distance", ...pair).stdout).toBe("4\n");
    expect(cli("distance", ...pair, "--dim", 0).stdout).toBe("1\n");
    expect(cliJson("distance", ...pair, "--metric", "wasserstein", "--json")).toEqual({
      metric: "wasserstein",
      distance: 5,
      dimensions: [
        { dim: 0, distance: 1 },
        { dim: 1, distance: 4 },
      ],
    });
    expect(Number(cli("distance", ...pair, "--ground", "euclidean").stdout)).toBeCloseTo(Math.sqrt(17));
    expect(cli("distance", ...pair, "--dim", 1, "--matching").stdout.split("\n")[1]).toBe(
      "1,0,2,20,0,3,24,4",
    );
  });

  test("is a matrix for more", () => {
    const files = [ring(2, 20), ring(3, 24), ring(2, 2)];
    expect(cliJson("distance", ...files, "--json").distances).toEqual([
      [0, 4, 9],
      [4, 0, 10.5],
      [9, 10.5, 0],
    ]);
    expect(cli("distance", ...files).stdout.split("\n")[1]).toBe(`${files[0]},0,4,9`);
  });

  test.each(["csv", "pers", "json"])("an image is at no distance from its own %s file", (format) => {
    const print = sample("prints/1_1.png");
    const options = ["--filtration", "signed", "--superlevel"];
    const file = join(scratch(), `diagram.${format}`);
    cli("diagram", print, ...options, "-o", file);
    expect(cli("distance", print, file, ...options, "--metric", "wasserstein").stdout).toBe("0\n");
  });

  test("does not guess what a file means", () => {
    const bars = save("bars.txt", "2 19\n");
    expectRefusal(cli("distance", ring(2, 20), bars), /bars\.txt.*--dim/);
    expect(cli("distance", ring(2, 20), bars, "--dim", 1).stdout).toBe("1\n");
    expectRefusal(cli("distance", bars, save("a.npy", npyFile([3, 2], new Float64Array(6)))), /two columns/);
    expectRefusal(cli("distance", bars, bars, "--order", 2), /for --metric wasserstein/);
  });
});
