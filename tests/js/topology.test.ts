import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { npyFile } from "../support/arrays.js";
import { cli, scratchFolders } from "../support/project.js";

const topoprint = await load();
const scratch = scratchFolders();
const hollow = Array.from({ length: 36 }, (_, index) => (index === 13 ? 9 : 2));
const volume = <Values>(data: Values) => ({ width: 3, height: 3, depth: 4, data });

test.each([
  [Uint8Array.from(hollow), Float32Array],
  [Uint8ClampedArray.from(hollow), Float32Array],
  [Int8Array.from(hollow), Float32Array],
  [Uint16Array.from(hollow), Float32Array],
  [Int16Array.from(hollow), Float32Array],
  [Float32Array.from(hollow), Float32Array],
  [Uint32Array.from(hollow), Float64Array],
  [Int32Array.from(hollow), Float64Array],
  [BigUint64Array.from(hollow, BigInt), Float64Array],
  [BigInt64Array.from(hollow, BigInt), Float64Array],
  [Float64Array.from(hollow), Float64Array],
])("typed array %# gives the void, in floats if they hold its type", (data, Result) => {
  const { h2, diagrams } = topoprint.diagram(volume(data));
  expect(h2).toMatchObject({ birth: Result.of(2), death: Result.of(9), deathPixel: Uint32Array.of(13) });
  expect(diagrams[2]).toBe(h2);
});

test("a volume's files, features and figures are the tool's", () => {
  const data = Float64Array.from({ length: 720 }, (_, index) => 1e6 + Math.sin(index * index));
  const file = npyFile([8, 9, 10], data);
  const path = join(scratch(), "volume.npy");
  writeFileSync(path, file);
  expect(topoprint.decodeArray(file)).toEqual({ width: 10, height: 9, depth: 8, data });
  const pairs = topoprint.diagram(file, { superlevel: true, minPersistence: 0.01 });
  const options = [path, "--superlevel", "--min-persistence", 0.01];
  for (const format of ["csv", "pers", "json", "svg"] as const)
    expect(topoprint.formatDiagram(pairs, format)).toBe(
      cli("diagram", ...options, "--format", format).stdout,
    );
  for (const figure of ["barcode", "betti", "euler", "landscape", "image"] as const)
    expect(topoprint.drawFigure(pairs, { figure })).toBe(
      cli("diagram", ...options, "--figure", figure).stdout,
    );
  const [header, row] = cli("features", ...options, "--kind", "silhouette")
    .stdout.split("\n")
    .map((line) => line.split(",").slice(1));
  const levels = topoprint.defaultLevels(file);
  expect(topoprint.featureNames(3, levels, { kind: "silhouette" })).toEqual(header);
  expect(topoprint.featureVector(pairs, levels, { kind: "silhouette" })).toEqual(
    Float32Array.from(row, Number),
  );
});

test("a mask holds for a pair's region too", () => {
  const row = { width: 4, height: 1, data: Float64Array.of(1, 2, Number.NaN, 3) };
  expect(() => topoprint.diagram(row)).toThrow(/mask/);
  const pairs = topoprint.diagram(row, { mask: { ...row, data: Uint8Array.of(1, 1, 0, 1) } });
  expect([...pairs.h0.death]).toEqual([Infinity, Infinity]);
  expect([...topoprint.pairRegion(row, pairs, 0, 1).data]).toEqual([1, 1, 0, 0]);
});

test("matchings give each step, and a matrix each distance", () => {
  const [a, b] = [
    { birth: [0, 5], death: [10, 6] },
    { birth: [3], death: [14] },
  ];
  expect(topoprint.matchDiagrams(a, b, { metric: "wasserstein" })).toEqual({
    distance: 4.5,
    a: Int32Array.of(0, 1),
    b: Int32Array.of(0, -1),
    length: Float64Array.of(4, 0.5),
  });
  expect(topoprint.diagramDistance(a, b, { ground: "euclidean" })).toBe(5);
  expect([...topoprint.distanceMatrix([{ diagrams: [a] }, { diagrams: [b] }]).data]).toEqual([0, 4, 4, 0]);
});

test("sinkhorn runs until the marginals hold, unless it is given its rounds", () => {
  const costs = { width: 3, height: 3, data: [0, 50, 200, 50, 0, 50, 200, 50, 0] };
  const [rows, columns] = [
    [0.6, 0.2, 0.2],
    [0.2, 0.2, 0.6],
  ];
  expect(topoprint.sinkhorn(costs, rows, columns).cost).toBeCloseTo(60);
  expect(topoprint.sinkhorn(costs, rows, columns, { rounds: 60 }).marginalError).toBeCloseTo(0.8);
});
