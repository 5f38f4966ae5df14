import type { IdentityOptions } from "./benchmark.js";
import type { Core } from "./core.js";
import { listOf } from "./error.js";
import { type Grid, type ImageInput, type Mask, type Point, toCoreImage } from "./images.js";
import type { Features } from "./matching.js";
import type { SyntheticOptions } from "./synthetic.js";

/** Of a set of pixels with 8-adjacency. */
export interface DigitalHomology {
  /** The numbers of pixels, edges, triangles and tetrahedra. */
  simplices: [number, number, number, number];
  betti0: number;
  betti1: number;
  /** The alternating sum of `simplices`, which equals `betti0 - betti1`. */
  euler: number;
}

/** The same numbers by the iris paper's algorithm: boundary matrices and their Smith normal forms. */
export interface BoundaryHomology extends DigitalHomology {
  /** Of B1, B2 and B3. */
  ranks: [number, number, number];
  /** The foreground, row by row. */
  pixels: Point[];
  /** By dimension, each simplex as indices into `pixels`. */
  complex: number[][][];
}

/** The iris paper's features. The three small grids hold one value a cell. */
export interface IrisFeatures {
  /** The size of the strip: pixels at or below its mean grey. */
  foreground: Mask;
  betti0: Grid<Int32Array>;
  betti1: Grid<Int32Array>;
  /** β1 / β0, and 0 for an empty cell. */
  ratio: Grid<Float32Array>;
}

export interface IrisGridOptions {
  /** Rows by columns. The default is "6x54". */
  grid?: string;
}

export interface IrisBenchmarkOptions extends IdentityOptions, IrisGridOptions {
  /** The default is `logistic`. `euler` learns nothing: it takes the Euler matcher's best match. */
  classifier?: "logistic" | "knn" | "svm" | "euler";
  /** How many random splits. The default is 100. */
  runs?: number;
  seed?: number;
}

/** What `topoprint iris benchmark --json` prints. docs/iris.md lists the other members. */
export interface IrisBenchmarkSummary extends Record<string, unknown> {
  /** Over the runs, as fractions. */
  accuracy: { mean: number; sd: number };
}

/** In pixels of the photo. A lid that covers none of the iris has no points. */
export interface EyeOutlines {
  pupil: Point[];
  /** The edge between the iris and the white of the eye. */
  limbus: Point[];
  upperLid: Point[];
  lowerLid: Point[];
}

export interface UnwrappedEye {
  /** 432x48, from the pupil down to the limbus and clockwise from three o'clock. Plain grey where it is hidden. */
  strip: Grid<Uint8Array>;
  /** 1 where the iris shows, and 0 on lids, lashes and highlights. */
  mask: Mask;
  outlines: EyeOutlines;
}

/** What the Euler matcher makes of one image. */
export interface IrisStages {
  /** Null for a strip. */
  outlines: EyeOutlines | null;
  /** 432x48, like the next two. */
  strip: Grid<Float32Array>;
  /** How far each pixel is trusted, from 0 to 1. */
  weight: Grid<Float32Array>;
  /** The strip's fine detail, in units of its local RMS. */
  texture: Grid<Float32Array>;
  /** The values at which the texture is cut. */
  levels: number[];
  /** For each level, 216x12: the density of the Euler characteristic of what is darker. */
  maps: Grid<Float32Array>[];
  mapWeight: Grid<Float32Array>;
}

/** Where a sector of 20° of the first iris was found in the second. */
export interface IrisSector {
  /** Of its middle in the first iris, in degrees along the strip. */
  angle: number;
  /** Degrees further round in the second. */
  turn: number;
  /** Further out in the second, as a share of the strip's height. */
  rise: number;
  /** Its part of the cosine that the score is made from. */
  similarity: number;
}

export interface IrisMatch {
  score: number;
  /** The share of the iris that both sides can use, from 0 to 1. */
  overlap: number;
  sectors: IrisSector[];
  /** Each place's part of the cosine, 108x12, as the first iris lies. */
  agreement: Grid<Float32Array>;
}

export interface SyntheticEyeOptions extends SyntheticOptions {
  /** From 0, for a closed eye, to the default of 1. */
  openness?: number;
}

export interface IrisApi {
  /** Finds the iris in a photo of an eye. */
  unwrapEye(photo: ImageInput): UnwrappedEye;
  /** Of an eye or a strip. */
  irisStages(image: ImageInput): IrisStages;
  /** The alignment behind an `iris-euler` score. */
  matchIrises(a: Features, b: Features): IrisMatch;
  /** An invented photo of an eye, 320x240. It has the iris of `synthesizeIris`. */
  synthesizeEye(options?: SyntheticEyeOptions): Grid<Uint8Array>;
  /** In linear time, for a mask of any size. */
  digitalHomology(mask: Mask): DigitalHomology;
  /** For a mask of at most 1,024 foreground pixels. */
  boundaryHomology(mask: Mask): BoundaryHomology;
  /** The Betti numbers of each cell of a grid over an iris strip, or over the strip of an eye. */
  irisFeatures(strip: ImageInput, options?: IrisGridOptions): IrisFeatures;
  /** One cell of `IrisFeatures.foreground`, and its top-left pixel in the strip. */
  irisCell(
    foreground: Mask,
    row: number,
    column: number,
    options?: IrisGridOptions,
  ): { corner: Point; mask: Mask };
  /** The iris paper's protocol. Subjects are read from the names, as `readIdentities` does. */
  irisBenchmark(
    strips: readonly { name: string; image: ImageInput }[],
    options?: IrisBenchmarkOptions,
  ): IrisBenchmarkSummary;
}

/** @internal */
export function irisApi(core: Core): IrisApi {
  return {
    unwrapEye: (photo) => core.unwrapEye(toCoreImage(photo)),
    irisStages: (image) => core.irisStages(toCoreImage(image)),
    matchIrises: (a, b) => core.matchIrises(a, b),
    synthesizeEye: (options) => core.synthesizeEye(options),
    digitalHomology: (mask) => core.digitalHomology(mask),
    boundaryHomology: (mask) => core.boundaryHomology(mask),
    irisFeatures: (strip, options) => core.irisFeatures(toCoreImage(strip), options),
    irisCell: (foreground, row, column, options) => core.irisCell(foreground, row, column, options),
    irisBenchmark: (strips, options) =>
      core.irisBenchmark(
        listOf(strips, "the strips").map(({ name }) => name),
        strips.map(({ image }) => toCoreImage(image)),
        options,
      ),
  };
}
