import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load, TopoprintError } from "topoprint";
import { describe, expect, test } from "vitest";
import { bytesOf, cli, cliJson, failure, sample, scratchFolders } from "../support/project.js";

const topoprint = await load();
const scratch = scratchFolders();
const path = (name: string) => sample(`prints/${name}.png`);
const print = (name: string) => bytesOf(path(name));
const grid = (width: number, values: number[]) => ({
  width,
  height: values.length / width,
  data: Float32Array.from(values),
});

describe("beside the native build", () => {
  test.each(["cubical", "vertex", "triangulated"] as const)("%s diagrams are identical", (complex) => {
    for (const filtration of ["gray", "ridge", "valley"] as const) {
      const ours = topoprint.formatDiagram(topoprint.diagram(print("1_1"), { complex, filtration }), "csv");
      expect(
        ours === cli("diagram", path("1_1"), "--complex", complex, "--filtration", filtration).stdout,
      ).toBe(true);
    }
  });

  test("the paper's scores agree within 1e-4 on the same ridge maps", () => {
    const folder = scratch();
    const [a, b] = ["1_1", "1_2"].map((name) => {
      cli("enhance", path(name), "-o", join(folder, name));
      return join(folder, name);
    });
    for (const { name } of topoprint.methods().filter(({ group }) => group === "paper")) {
      const native = cliJson("verify", a, b, "--method", name, "--json").score;
      expect(
        Math.abs(topoprint.verify(bytesOf(a), bytesOf(b), { method: name }).score / native - 1),
        name,
      ).toBeLessThan(1e-4);
    }
  });

  test("a benchmark has the same pairs, files and figures", () => {
    const files = readdirSync(sample("prints")).sort();
    const out = scratch();
    const native = cliJson(
      "benchmark",
      sample("prints"),
      "--methods",
      "vortex,dt-l2-50",
      "--out",
      out,
      "--json",
    );
    const ours = topoprint.benchmark(
      { files, methods: ["vortex", "dt-l2-50"] },
      files.map((file) => bytesOf(sample(`prints/${file}`))),
    );
    expect(Object.keys(ours.files).sort()).toEqual(readdirSync(out).sort());
    const pairs = (csv: Uint8Array) => new TextDecoder().decode(csv).replace(/,[^,]*$/gm, "");
    expect(pairs(ours.files["scores.csv"])).toBe(pairs(readFileSync(join(out, "scores.csv"))));
    for (const method of ["vortex", "dt-l2-50"])
      expect(ours.summary.methods[method].auc).toBe(native.methods[method].auc);
  });

  test.each(["logistic", "knn", "svm", "euler"] as const)(
    "the iris benchmark agrees under %s",
    (classifier) => {
      const strips = readdirSync(sample("irises")).map((name) => ({
        name,
        image: bytesOf(sample(`irises/${name}`)),
      }));
      const native = cliJson(
        "iris",
        "benchmark",
        sample("irises"),
        "--classifier",
        classifier,
        "--runs",
        4,
        "--json",
      );
      expect(topoprint.irisBenchmark(strips, { classifier, runs: 4 }).accuracy).toEqual(native.accuracy);
    },
  );
});

test("identities are read as the tool reads them, and a file outside the pattern takes no part", () => {
  const names = ["1_1", "1_2", "2_1", "2_2"];
  const images = ["3_1", ...names].map((name) => bytesOf(sample(`prints/${name}.png`)));
  const files = ["day1/notes.png", ...names.map((name) => `day${name[2]}/${name}.png`)];
  const job = { files, methods: ["dt-l2-50"], protocol: "all-pairs" } as const;
  expect(topoprint.readIdentities(job).map(({ pattern }) => pattern)).toEqual(["{id}_{n}", "{folder}/*"]);
  expect(() => topoprint.planBenchmark(job)).toThrow(/can be read in 2 ways/);
  const chosen = { ...job, pattern: "{id}_{n}" };
  expect(topoprint.planBenchmark(chosen)).toMatchObject({
    identities: [null, "1", "1", "2", "2"],
    blocks: [[1, 2, 3, 4]],
  });
  const { summary } = topoprint.benchmark(chosen, images);
  const flat = topoprint.benchmark({ ...job, files: names }, images.slice(1)).summary;
  expect(summary.reading.left_out).toEqual(["day1/notes.png"]);
  expect(summary.methods["dt-l2-50"].histogram).toEqual(flat.methods["dt-l2-50"].histogram);
  const listed = topoprint.benchmark({ ...job, pairs: "1_1,1_2,1\n1_1,notes,0" }, images).summary;
  expect(listed).toMatchObject({ protocol: "pairs", images: 3, identities: 2 });
});

test("an image that cannot be used is one failure of a benchmark, and a search names it", () => {
  const files = ["1_1", "1_2", "2_1", "3_1"];
  const images = [...files.slice(0, 3).map(print), grid(2, [0, Number.NaN])];
  const { summary } = topoprint.benchmark({ files, methods: ["vortex"], protocol: "all-pairs" }, images);
  expect(summary.failures).toEqual([{ file: "3_1", cause: expect.stringContaining("NaN") }]);
  expect(() => topoprint.identify(images[0], images)).toThrow(failure("invalid_argument", "entry 3: "));
});

test("features are extracted once and compared many times", () => {
  const [probe, ...gallery] = ["3_2", "1_1", "2_1", "3_1"].map((name) =>
    structuredClone(topoprint.extract(print(name))),
  );
  const verdict = topoprint.verify(probe, gallery[2]);
  expect(verdict).toEqual({ ...topoprint.verify(print("3_1"), print("3_2")), match: true });
  expect(topoprint.identify(probe, gallery, { top: 2 })).toMatchObject([
    { index: 2, score: verdict.score, match: true },
    { match: false },
  ]);
  expect(() => topoprint.verify(probe, probe, { method: "lpot" })).toThrow(failure("invalid_argument"));
});

test("the stages are what the matchers used", () => {
  const [a, b] = ["1_1", "1_2"].map((name) => topoprint.vortexStages(print(name)));
  expect(topoprint.verify(a.features, b.features)).toEqual(topoprint.verify(print("1_1"), print("1_2")));
  expect(topoprint.matchVortices(a.features, b.features).pairs.length).toBeGreaterThan(10);
  const [first, second] = ["1_1", "1_2"].map((name) => topoprint.paperStages(print(name)).features);
  expect(topoprint.matchLpot(first, second).score).toBe(
    topoprint.verify(print("1_1"), print("1_2"), { method: "lpot" }).score,
  );
});

test("a ring has one loop, by every route", () => {
  const ring = grid(3, [1, 1, 1, 1, 5, 1, 1, 1, 1]);
  const pairs = topoprint.diagram(ring);
  const levels = { low: 0, high: 6, count: 3 };
  expect([...topoprint.bettiCurve(pairs.h1, levels)]).toEqual([0, 1, 0]);
  expect([...topoprint.eulerCurve(pairs, levels)]).toEqual([0, 0, 1]);
  expect([...topoprint.landscape(pairs.h1, levels, 1).data]).toEqual([0, 2, 0]);
  expect([...topoprint.pairRegion(ring, pairs, 1, 0).data]).toEqual([0, 0, 0, 0, 1, 0, 0, 0, 0]);
  expect(topoprint.pairAt(ring, pairs, 1, 3, { x: 1, y: 1 })).toBe(0);
  expect(topoprint.bottleneckDistance(pairs.h1, { birth: [], death: [] })).toBe(2);
  expect(topoprint.wassersteinDistance(pairs.h1, { birth: [1.5], death: [5] })).toBe(0.5);
  const mask = { ...ring, data: Uint8Array.from(ring.data, (value) => (value === 1 ? 255 : 0)) };
  expect(topoprint.boundaryHomology(mask)).toMatchObject({
    ...topoprint.digitalHomology(mask),
    betti1: 1,
    ranks: [7, 4, 0],
  });
});

test("Sinkhorn survives a kernel that underflows", () => {
  const planOf = (costs: number[]) => topoprint.sinkhorn(grid(2, costs), [0.5, 0.5], [0.5, 0.5]).plan.data;
  const expected = planOf([0, 1, 1, 0]);
  for (const [i, mass] of planOf([16, 17, 17, 16]).entries()) expect(mass).toBeCloseTo(expected[i], 6);
});

test("a model can be given at load", async () => {
  const model = join(scratch(), "model.json");
  cli("train", sample("prints"), "--methods", "vortex", "-o", model);
  const custom = await load({ model: readFileSync(model, "utf8") });
  expect(custom.verify(print("1_1"), print("1_2")).fmr).toBe(1e-3);
  await expect(load({ model: "{}" })).rejects.toThrow(failure("bad_model"));
});

const misuses: [string, () => unknown][] = [
  ["invalid_argument", () => topoprint.diagram(grid(2, [0, Number.NaN]))],
  ["invalid_argument", () => topoprint.diagram({ ...grid(2, [0, 1]), height: 5 })],
  ["invalid_argument", () => topoprint.diagram("print.png" as never)],
  ["invalid_argument", () => topoprint.diagram(grid(1, [0]), { complex: "round" as never })],
  ["invalid_argument", () => topoprint.extract(grid(1, [0]), { dpi: Number.NaN })],
  ["invalid_argument", () => topoprint.identify(grid(1, [0]), undefined as never)],
  ["invalid_argument", () => topoprint.bettiCurve(null as never, { low: 0, high: 1 })],
  ["invalid_argument", () => topoprint.persistenceEntropy(JSON.parse('{"birth": [1], "death": [null]}'))],
  ["invalid_argument", () => topoprint.benchmark({ files: ["1_1"] }, undefined as never)],
  ["unsupported_format", () => topoprint.matchLpot({ featureBytes: new Uint8Array(99) }, undefined as never)],
  ["limit_exceeded", () => topoprint.diagram({ ...grid(1, [0]), width: 1e5, height: 1e5 })],
  ["unsupported_format", () => topoprint.decode(new TextEncoder().encode("%PDF-1.7"))],
  ["no_fingerprint", () => topoprint.extract({ width: 200, height: 200, data: new Uint8Array(40_000) })],
];

test.each(misuses)("misuse %# throws %s", (code, misuse) => {
  expect(misuse).toThrow(failure(code));
  expect(misuse).toThrow(TopoprintError);
});

test("the heap stays flat over 10,000 calls, failing ones among them", () => {
  const image = topoprint.decode(topoprint.encodePng(topoprint.synthesizePrint({ width: 128, height: 128 })));
  const rounds = (count: number) => {
    for (let round = 0; round < count; round++) {
      topoprint.diagram(image);
      expect(misuses[round % misuses.length][1]).toThrow();
    }
    return topoprint.heapBytes();
  };
  const settled = rounds(50);
  expect(rounds(5000)).toBe(settled);
});
