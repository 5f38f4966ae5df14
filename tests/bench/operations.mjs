// node operations.mjs OPERATION PACK REPETITIONS MIN_SECONDS
// The JS side of operations.cpp: prints the best CPU time of a call, and the mean result.
import { readFileSync } from "node:fs";
import { load } from "topoprint";

const PRINTS_PER_FINGER = 8;
const PROBES = 8;
/** V8 optimises hot WebAssembly in the background, so the first calls are slower than the rest. */
const WARM_UP_SECONDS = 0.2;

const topoprint = await load();

function readPack(path) {
  const { buffer } = new Uint8Array(readFileSync(path));
  const grids = [];
  for (let offset = 0; offset < buffer.byteLength; ) {
    const [size, width, height] = new Int32Array(buffer.slice(offset, offset + 12));
    const bytes = buffer.slice(offset + 12, offset + 12 + size * width * height);
    grids.push({ width, height, data: size === 1 ? new Uint8Array(bytes) : new Float32Array(bytes) });
    offset += 12 + bytes.byteLength;
  }
  return grids;
}

const barsOf = ({ width, data }) => ({ birth: data.subarray(0, width), death: data.subarray(width) });
const pointsOf = ({ width, height, data }) =>
  Array.from({ length: height }, (_, row) => [...data.subarray(row * width, (row + 1) * width)]);
const each = (items, run) => items.map((item) => () => run(item));

/** One call for each pair within a group of consecutive items. */
const eachPair = (items, group, run) =>
  items.flatMap((a, i) => each(items.slice(i + 1, (Math.floor(i / group) + 1) * group), (b) => run(a, b)));

function verifyPairs(prints, method, group) {
  const features = prints.map((print) => topoprint.extract(print, { methods: method && [method] }));
  return eachPair(features, group, (a, b) => topoprint.verify(a, b, { method }).score);
}

function search(prints) {
  const features = prints.map((print) => topoprint.extract(print));
  const gallery = topoprint.createGallery();
  for (const [index, entry] of features.slice(PROBES).entries()) gallery.add(String(index), entry);
  return each(features.slice(0, PROBES), (probe) => gallery.search(probe)[0].index);
}

const extractEach = (prints, method) =>
  each(prints, (print) => topoprint.extract(print, { methods: [method] }).featureBytes.length);
const distance = (options) => (inputs) =>
  eachPair(inputs.map(barsOf), 2, (a, b) => topoprint.diagramDistance(a, b, options));
const countPairs = (array) =>
  topoprint.diagram(array).diagrams.reduce((count, { birth }) => count + birth.length, 0);
const levels = { low: 0, high: 255, count: 100 };
const plane = { birthLow: 0, birthHigh: 255, maxPersistence: 255, sigma: 12 };

const operations = {
  persistence: (inputs) => each(inputs, countPairs),
  "volume-persistence": (inputs) =>
    each(inputs, ({ width, data }) => countPairs({ width, height: width, depth: width, data })),
  "distance-transform": (inputs) => each(inputs, (set) => topoprint.distanceTransform(set).data.at(-1)),
  bottleneck: (inputs) => eachPair(inputs.map(barsOf), 2, topoprint.bottleneckDistance),
  "wasserstein-1": distance({ metric: "wasserstein" }),
  "wasserstein-2": distance({ metric: "wasserstein", order: 2 }),
  "wasserstein-near": distance({ metric: "wasserstein", relativeError: 0.01 }),
  sliced: distance({ metric: "sliced" }),
  silhouette: (inputs) => each(inputs.map(barsOf), (bars) => topoprint.silhouette(bars, levels)[50]),
  entropy: (inputs) => each(inputs.map(barsOf), topoprint.persistenceEntropy),
  "betti-curve": (inputs) => each(inputs.map(barsOf), (bars) => topoprint.bettiCurve(bars, levels)[50]),
  landscape: (inputs) => each(inputs.map(barsOf), (bars) => topoprint.landscape(bars, levels, 5).data[50]),
  "persistence-image": (inputs) =>
    each(inputs.map(barsOf), (bars) => topoprint.persistenceImage(bars, plane).data[10]),
  rips: (clouds) =>
    each(clouds.map(pointsOf), (points) =>
      topoprint.ripsPersistence(points).reduce((count, { birth }) => count + birth.length, 0),
    ),
  decode: (files) => each(files, ({ data }) => topoprint.decodeArray(data).data.length),
  extract: (images) => each(images, (image) => topoprint.extract(image).featureBytes.length),
  verify: (images) => verifyPairs(images, undefined, images.length),
  enhance: (prints) => each(prints, (print) => topoprint.enhance(print).data.length),
  "paper-features": (prints) => extractEach(prints, "paper"),
  lpot: (prints) => verifyPairs(prints, "lpot", prints.length),
  "vortex-extract": (prints) => extractEach(prints, "vortex"),
  "vortex-compare": (prints) => verifyPairs(prints, "vortex", prints.length),
  "vortex-genuine": (prints) => verifyPairs(prints, "vortex", PRINTS_PER_FINGER),
  "vortex-search": search,
  "iris-features": (strips) => each(strips, (strip) => topoprint.irisFeatures(strip).betti0.data[0]),
};

function cpuSeconds() {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1e6;
}

function timePasses(calls, minSeconds) {
  const start = cpuSeconds();
  let [total, count] = [0, 0];
  do {
    for (const call of calls) total += call();
    count += calls.length;
  } while (cpuSeconds() - start < minSeconds);
  return { seconds: (cpuSeconds() - start) / count, result: total / count };
}

const [operation, pack, repetitions, minSeconds] = process.argv.slice(2);
const calls = operations[operation](readPack(pack));
timePasses(calls.slice(0, 8), WARM_UP_SECONDS);
const timings = Array.from({ length: Number(repetitions) }, () => timePasses(calls, Number(minSeconds)));
console.log(JSON.stringify(timings.reduce((best, next) => (next.seconds < best.seconds ? next : best))));
