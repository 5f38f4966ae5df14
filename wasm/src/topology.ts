import type { Core } from "./core.js";
import {
  type GrayValues,
  type Grid,
  type ImageInput,
  is,
  type Mask,
  type Point,
  toCoreImage,
} from "./images.js";

/** Any typed array. */
export type ArrayValues =
  | Uint8Array
  | Uint8ClampedArray
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | BigUint64Array
  | BigInt64Array
  | Float32Array
  | Float64Array;

/** Slices of `width` by `height` values: voxel (x, y, z) is `data[(z * height + y) * width + x]`. */
export interface Volume<Values = ArrayValues> extends Grid<Values> {
  depth: number;
}

/** The bytes of an image, a TIFF stack or an `.npy` file; an `ImageData`; or a grid or a volume. */
export type ArrayInput = ImageInput | Grid<ArrayValues> | Volume;

/** How pixels become a space: squares or cubes, the vertices of a grid, or (2D only) a triangulated grid. */
export type Complex = "cubical" | "vertex" | "triangulated";

export interface FiltrationOptions {
  /** The grey values (default), the distance to the dark (`ridge`) or light (`valley`) pixels, or their difference. */
  filtration?: "gray" | "ridge" | "valley" | "signed";
  /** Ridges are the pixels at or below it. The default is Otsu's. */
  threshold?: number;
  /** Take the enhanced fingerprint ridges instead of a threshold. */
  enhance?: boolean;
  /** Of the same size. Where it is 0, the cell never enters. */
  mask?: ArrayInput;
}

export interface DiagramOptions extends FiltrationOptions {
  /** The default is `cubical`. */
  complex?: Complex;
  /** Grow the set from the highest value down, so that deaths lie below births. */
  superlevel?: boolean;
  /** Keep only the pairs that live longer than this. */
  minPersistence?: number;
}

/** Pair i is born at `birth[i]` and dies at `death[i]`, which is infinite if it never does. */
export interface Bars {
  birth: Float32Array | Float64Array | readonly number[];
  death: Float32Array | Float64Array | readonly number[];
}

/**
 * Bars with their pixels, as indices into the data. An endless pair's death pixel is 0xffffffff.
 * Values are doubles where the input's type has numbers that a float lacks.
 */
export interface Diagram<Values = Float32Array | Float64Array> {
  birth: Values;
  death: Values;
  birthPixel: Uint32Array;
  deathPixel: Uint32Array;
}

/**
 * Components (`h0`), loops (`h1`) and, in a volume, voids (`h2`). Pairs of zero length are left out.
 * All the arrays of one result are views of one `ArrayBuffer`.
 */
export interface Persistence<Values = Float32Array | Float64Array> {
  h0: Diagram<Values>;
  h1: Diagram<Values>;
  h2: Diagram<Values>;
  /** The same by dimension: two for an image, and three for a volume. */
  diagrams: Diagram<Values>[];
  width: number;
  height: number;
  /** 1 for an image. */
  depth: number;
  complex: Complex;
  superlevel: boolean;
  /** The one that was given, if any. */
  mask?: ArrayInput;
  /** The lowest and the highest finite value that was filtered. */
  low: number;
  high: number;
}

/** The bars of each dimension, by name or as a list. */
export type BarsByDimension = { h0: Bars; h1: Bars; h2?: Bars } | { diagrams: readonly Bars[] };

/** `count` evenly spaced levels (50 by default) from `low` to `high`, both included. */
export interface Levels {
  low: number;
  high: number;
  count?: number;
}

export interface PersistenceImageOptions {
  birthLow: number;
  birthHigh: number;
  /** The top of the persistence axis, where a point's weight reaches 1. */
  maxPersistence: number;
  /** Of each point's Gaussian, in the diagram's units. */
  sigma: number;
  /** Along each axis. The default is 20. */
  bins?: number;
}

export interface VectorOptions {
  /** The default is `betti`. */
  kind?: "betti" | "euler" | "image" | "landscape" | "silhouette" | "entropy";
  /** Of a landscape. The default is 3. */
  depth?: number;
  /** Along each axis of an image. The default is 20. */
  bins?: number;
  /** Of an image's Gaussians. The default is half a bin. */
  sigma?: number;
  /** Of a silhouette's weights. The default is 1. */
  power?: number;
}

export interface FigureOptions extends Pick<VectorOptions, "depth" | "bins" | "sigma"> {
  /** The default is `diagram`. */
  figure?: "diagram" | "barcode" | "betti" | "euler" | "landscape" | "image";
  /** May be empty. */
  title?: string;
  /** Of the whole figure, in CSS pixels. */
  width?: number;
  height?: number;
  /** Draw only this one. */
  dimension?: number;
  /** Of the values, for the axes' labels. */
  unit?: string;
  /** Of the dimensions, for the legend. */
  names?: readonly string[];
}

export interface DistanceOptions {
  /** The default is `bottleneck`. */
  metric?: "bottleneck" | "wasserstein" | "sliced";
  /** The length of a step: the larger difference in birth or death (default), or the straight line. */
  ground?: "max" | "euclidean";
  /** Of `wasserstein`. The default is 1. */
  order?: number;
  /** The share by which `wasserstein` may be too high, to save time. The default is 0. */
  relativeError?: number;
  /** Of `sliced`. The default is 50. */
  directions?: number;
}

/** Step i takes pair `a[i]` of one diagram to pair `b[i]` of the other; -1 is the diagonal. */
export interface DiagramMatching {
  distance: number;
  a: Int32Array;
  b: Int32Array;
  length: Float64Array;
}

export interface TopologyApi {
  /** The values of an image, a TIFF stack or an `.npy` file, in their own type. An image has a depth of 1. */
  decodeArray(array: ArrayInput): Volume;
  /** The values that `diagram` filters under these options: the input's own, or distances as floats. */
  filtration<Values extends ArrayValues>(
    volume: Volume<Values>,
    options?: FiltrationOptions,
  ): Volume<Values | Float32Array>;
  filtration(image: Grid, options?: FiltrationOptions): Grid;
  filtration(array: ArrayInput, options?: FiltrationOptions): Grid<ArrayValues> & { depth?: number };
  /** The persistent homology of an image or a volume. */
  diagram(image: Grid<GrayValues | Uint8ClampedArray>, options?: DiagramOptions): Persistence<Float32Array>;
  diagram(array: ArrayInput, options?: DiagramOptions): Persistence;
  /** The text that `topoprint diagram` prints. */
  formatDiagram(persistence: Persistence, format: "csv" | "pers" | "json" | "svg"): string;
  /** An SVG file. Its axes run from `low` to `high`, or else over the pairs. */
  drawFigure(
    pairs: BarsByDimension & { low?: number; high?: number; superlevel?: boolean },
    options?: FigureOptions,
  ): string;
  /**
   * What a pair of an image stands for: its component just before it dies, or the hole that its loop
   * surrounds at birth; or either as it is at a level where the pair is alive.
   */
  pairRegion(
    values: Grid<ArrayValues>,
    persistence: Persistence,
    dimension: 0 | 1,
    index: number,
    level?: number,
  ): Mask;
  /** The index of the pair whose component or hole holds a pixel at a level, if there is one. */
  pairAt(
    values: Grid<ArrayValues>,
    persistence: Persistence,
    dimension: 0 | 1,
    level: number,
    pixel: Point,
  ): number | undefined;
  /** How many pairs are alive at each level. */
  bettiCurve(bars: Bars, levels: Levels): Float32Array;
  /** Components minus loops plus voids at each level. */
  eulerCurve(persistence: BarsByDimension, levels: Levels): Float32Array;
  /** Row k is the (k + 1)-th highest tent over the pairs, at each level. */
  landscape(bars: Bars, levels: Levels, depth: number): Grid<Float32Array>;
  /** Birth runs along x, and persistence along y from low to high. Endless pairs are left out. */
  persistenceImage(bars: Bars, options: PersistenceImageOptions): Grid<Float32Array>;
  /** The mean of the finite pairs' tents, each weighted by its persistence to a power (1 by default). */
  silhouette(bars: Bars, levels: Levels, power?: number): Float32Array;
  /** The entropy of the finite pairs' shares of the total persistence, in nats. */
  persistenceEntropy(bars: Bars): number;
  /** The range of the bits in use for whole numbers of up to 16 bits, and else that of the values. */
  defaultLevels(array: ArrayInput, mask?: ArrayInput): Required<Levels>;
  /** A row of `topoprint features`. */
  featureVector(persistence: BarsByDimension, levels: Levels, options?: VectorOptions): Float32Array;
  /** Its columns' names, for this many dimensions. */
  featureNames(dimensions: number, levels: Levels, options?: VectorOptions): string[];
  /** Exact. It is infinite if the numbers of endless pairs differ. */
  bottleneckDistance(a: Bars, b: Bars): number;
  /** Exact, with the L∞ ground metric. The default order is 1. */
  wassersteinDistance(a: Bars, b: Bars, order?: number): number;
  /** Any of the three distances. */
  diagramDistance(a: Bars, b: Bars, options?: DistanceOptions): number;
  /** A matching that attains the bottleneck or the Wasserstein distance. Each pair is in exactly one step. */
  matchDiagrams(a: Bars, b: Bars, options?: DistanceOptions): DiagramMatching;
  /** The distances between all of several results, in one dimension or else in all together. */
  distanceMatrix(
    all: readonly BarsByDimension[],
    options?: DistanceOptions & { dimension?: number },
  ): Grid<Float64Array>;
}

/** A volume of four slices must not be taken for a canvas's pixels. */
const toCoreArray = (array: ArrayInput) =>
  (array as Volume)?.depth > 1 ? array : toCoreImage(array as ImageInput);

const withCoreMask = <Options extends { mask?: ArrayInput }>(options?: Options) =>
  options?.mask ? { ...options, mask: toCoreArray(options.mask) } : options;

/**
 * Copies pairs that the core has lent, each a birth, a death and two 32-bit pixels, into four columns of a
 * buffer, from a byte on.
 */
function columnsOf(pairs: Float64Array, single: boolean, buffer: ArrayBuffer, start: number): Diagram {
  const count = pairs.length / 3;
  const size = count * (single ? 4 : 8);
  const birth = single ? new Float32Array(buffer, start, count) : new Float64Array(buffer, start, count);
  const death = single
    ? new Float32Array(buffer, start + size, count)
    : new Float64Array(buffer, start + size, count);
  const birthPixel = new Uint32Array(buffer, start + 2 * size, count);
  const deathPixel = new Uint32Array(buffer, start + 2 * size + 4 * count, count);
  const words = new Uint32Array(pairs.buffer, pairs.byteOffset, 6 * count);
  for (let i = 0; i < count; i++) {
    birth[i] = pairs[3 * i] as number;
    death[i] = pairs[3 * i + 1] as number;
    birthPixel[i] = words[6 * i + 4] as number;
    deathPixel[i] = words[6 * i + 5] as number;
  }
  return { birth, death, birthPixel, deathPixel };
}

/** A buffer for each column would take longer to allocate than a small image takes to compute. */
function collect(
  components: Float64Array,
  loops: Float64Array,
  voids: Float64Array,
  singlePrecision: boolean,
  width: number,
  height: number,
  depth: number,
  complex: Complex,
  superlevel: boolean,
  low: number,
  high: number,
): Persistence {
  const bytesOf = (pairs: Float64Array) => (pairs.length / 3) * (singlePrecision ? 16 : 24);
  const buffer = new ArrayBuffer(bytesOf(components) + bytesOf(loops) + bytesOf(voids));
  const h0 = columnsOf(components, singlePrecision, buffer, 0);
  const h1 = columnsOf(loops, singlePrecision, buffer, bytesOf(components));
  const h2 = columnsOf(voids, singlePrecision, buffer, bytesOf(components) + bytesOf(loops));
  const diagrams = depth > 1 ? [h0, h1, h2] : [h0, h1];
  return { h0, h1, h2, diagrams, width, height, depth, complex, superlevel, low, high };
}

function diagram(core: Core, array: ArrayInput, options?: DiagramOptions) {
  const result = core.diagram(toCoreArray(array), withCoreMask(options), collect);
  if (options?.mask) result.mask = options.mask;
  return result;
}

/** @internal */
export function topologyApi(core: Core): TopologyApi {
  return {
    decodeArray: (array) => core.decodeArray(toCoreArray(array)),
    filtration: (array: ArrayInput, options?: FiltrationOptions) =>
      core.filtration(toCoreArray(array), withCoreMask(options)),
    diagram: (array: ArrayInput, options?: DiagramOptions) => diagram(core, array, options),
    formatDiagram: (persistence, format) =>
      core.formatDiagram(persistence, format, !is(persistence?.h0?.birth, Float64Array)),
    drawFigure: (pairs, options) => core.drawFigure(pairs, options),
    pairRegion: (values, persistence, dimension, index, level) =>
      core.pairRegion(values, withCoreMask(persistence), dimension, index, level),
    pairAt: (values, persistence, dimension, level, pixel) =>
      core.pairAt(values, withCoreMask(persistence), dimension, level, pixel),
    bettiCurve: (bars, levels) => core.bettiCurve(bars, levels),
    eulerCurve: (persistence, levels) => core.eulerCurve(persistence, levels),
    landscape: (bars, levels, depth) => core.landscape(bars, levels, depth),
    persistenceImage: (bars, options) => core.persistenceImage(bars, options),
    silhouette: (bars, levels, power) => core.silhouette(bars, levels, { power }),
    persistenceEntropy: (bars) => core.persistenceEntropy(bars),
    defaultLevels: (array, mask) => core.defaultLevels(toCoreArray(array), withCoreMask({ mask })),
    featureVector: (persistence, levels, options) => core.featureVector(persistence, levels, options),
    featureNames: (dimensions, levels, options) => core.featureNames(dimensions, levels, options),
    bottleneckDistance: (a, b) => core.diagramDistance(a, b, undefined),
    wassersteinDistance: (a, b, order) => core.diagramDistance(a, b, { metric: "wasserstein", order }),
    diagramDistance: (a, b, options) => core.diagramDistance(a, b, options),
    matchDiagrams: (a, b, options) => core.matchDiagrams(a, b, options),
    distanceMatrix: (all, options) => core.distanceMatrix(all, options),
  };
}
