// The bindings build their results by hand, so the compiler cannot see them. Here each real result is written
// out as a literal of its declared type, where a member that is missing, extra or of another kind is an error.
import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { bytesOf, root, sample, scratchFolders } from "../support/project.js";

const scratch = scratchFolders();
const library = await load();

/** Long lists are cut short, since their entries have one shape. */
function literal(value: unknown): string {
  if (ArrayBuffer.isView(value)) return `new ${value.constructor.name}()`;
  if (Array.isArray(value)) return `[${value.slice(0, 30).map(literal)}]`;
  if (typeof value === "function") return "undefined as never";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object" || value === null) return String(value);
  return `{${Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}: ${literal(member)}`)}}`;
}

function faultsIn(results: [string, unknown][]) {
  const folder = scratch();
  const lines = results.map(
    ([name, result], index) =>
      `export const _${index}: ReturnType<Topoprint["${name}"]> = ${literal(result)};`,
  );
  const header = `import type { Topoprint } from ${JSON.stringify(join(root, "wasm/dist/index.js"))};`;
  writeFileSync(join(folder, "results.mts"), [header, ...lines].join("\n"));
  const options = ["--noEmit", "--strict", "--skipLibCheck", "--target", "es2023", "--module", "nodenext"];
  const { stdout, stderr } = spawnSync("tsc", [...options, "results.mts"], { cwd: folder, encoding: "utf8" });
  return stdout + stderr;
}

function argumentsByFunction(): Record<string, unknown[]> {
  const print = (name: string) => bytesOf(sample(`prints/${name}.png`));
  const [a, b] = ["1_1", "1_2"].map((name) => library.extract(print(name), { methods: ["lpot"] }));
  const files = ["1_1", "1_2", "2_1", "2_2"];
  const job = { files, methods: ["vortex", "fusion"], protocol: "all-pairs" } as const;
  const samples = files.map((name) => library.extractSample(print(name), job));
  const photo = bytesOf(sample("photos/1_1.png"));
  const eye = library.synthesizeEye();
  const iris = library.extract(eye);
  const strips = readdirSync(sample("irises")).map((name) => ({
    name,
    image: bytesOf(sample(`irises/${name}`)),
  }));
  const ring = { width: 3, height: 3, data: Uint8Array.of(1, 1, 1, 1, 5, 1, 1, 1, 1) };
  const pairs = library.diagram(ring);
  const levels = { low: 0, high: 6 };
  const points = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  const complex = library.ripsComplex(points);
  const each = (names: string, ...given: unknown[]) => names.split(" ").map((name) => [name, given]);
  return Object.fromEntries([
    ...each(
      "methods limits heapBytes createGallery synthesizePrint synthesizePhoto synthesizeIris synthesizeEye",
    ),
    ...each("decode toGray encodePng otsuThreshold distanceTransform digitalHomology boundaryHomology", ring),
    ...each("decodeArray filtration diagram defaultLevels", ring),
    ...each("resize", ring, 2, 2),
    ...each("methodFor extract captures quality enhance paperStages vortexStages", print("1_1")),
    ...each("verify matchLpot matchVortices", a, b),
    ...each("vortexPrint", library.extract(print("1_1"))),
    ...each("identify", a, [b]),
    ...each("paperPatch", library.paperStages(print("1_1")).ridge.levels, { x: 70, y: 70 }),
    ...each("photoStages assessFrame", photo),
    ...each("unwrapEye irisStages irisFeatures", eye),
    ...each("matchIrises", iris, iris),
    ...each("irisCell", library.irisFeatures(eye).foreground, 0, 0),
    ...each("irisBenchmark", strips, { runs: 1 }),
    ...each("isStray", "1_1.png", print("1_1")),
    ...each("defaultMethods", [a]),
    ...each("planBenchmark readIdentities", job),
    ...each("extractSample", print("1_1"), job),
    ...each("scoreBlock", job, 0, samples),
    ...each("summarise", job, samples, [library.scoreBlock(job, 0, samples)]),
    ...each("benchmark", job, files.map(print)),
    ...each("formatDiagram", pairs, "csv"),
    ...each("drawFigure", pairs),
    ...each("pairRegion", ring, pairs, 1, 0),
    ...each("pairAt", ring, pairs, 1, 3, { x: 1, y: 1 }),
    ...each("bettiCurve silhouette landscape", pairs.h1, levels, 1),
    ...each("eulerCurve featureVector", pairs, levels),
    ...each("featureNames", 2, levels),
    ...each("persistenceImage", pairs.h1, { birthLow: 0, birthHigh: 6, maxPersistence: 6, sigma: 1 }),
    ...each("persistenceEntropy", pairs.h1),
    ...each("bottleneckDistance wassersteinDistance diagramDistance matchDiagrams", pairs.h1, pairs.h1),
    ...each("distanceMatrix", [pairs, pairs]),
    ...each("sinkhorn", { width: 1, height: 1, data: [1] }, [1], [1]),
    ...each("ripsComplex ripsPersistence", points),
    ...each("simplicialComplex boundaryMatrix simplicialPersistence", complex),
    ...each("reduceColumns", library.boundaryMatrix(complex), { steps: true }),
    ...each("readPoints", "x,y\n1,2"),
  ]);
}

test("the check sees a member that is missing, extra or of another kind", () => {
  const right = { kind: "scan", quality: 1, advice: "" };
  const wrong = [{ ...right, more: 1 }, { ...right, quality: "1" }, { kind: "scan" }];
  const faults = faultsIn([right, ...wrong].map((result) => ["quality", result]));
  expect(faults.match(/^results\.mts\(\d+/gm)).toEqual([3, 4, 5].map((line) => `results.mts(${line}`));
});

test("every function's result has its declared type", () => {
  const given = argumentsByFunction();
  expect(Object.keys(library).filter((name) => !(name in given))).toEqual([]);
  expect(faultsIn(Object.entries(library).map(([name, call]) => [name, call(...given[name])]))).toBe("");
});
