import type { Core } from "./core.js";
import { type Grid, type ImageInput, type Mask, type Point, toCoreImage } from "./images.js";
import type { ExtractOptions, Features, Template } from "./matching.js";
import type { Complex, Diagram } from "./topology.js";

/** What grows from the ridges, or from the valleys. Births and deaths are distances in pixels, up to 20. */
export interface PaperChannel {
  /** To the nearest ridge (or valley) pixel, 300x300. */
  distance: Grid<Float32Array>;
  /** That distance on the 150x150 working grid, in tenths of a pixel. */
  levels: Grid<Uint8Array>;
  /** The loops of `levels`. */
  global: Diagram<Float32Array>;
  /** The loops of each anchor's patch. */
  local: Diagram<Float32Array>[];
}

/** The fingerprint paper's pipeline for one image. */
export interface PaperStages {
  /** For `verify` with any of the paper's methods, and for `matchLpot`. */
  features: Features;
  /** 300x300 at 500 dpi. */
  ridgeMap: Mask;
  ridgeFraction: number;
  /** On the working grid, which takes every second pixel of the ridge map. */
  anchors: Point[];
  ridge: PaperChannel;
  valley: PaperChannel;
  /** 50 samples from 0 to 20 for ridge, then 50 for valley, divided by the ridge fraction. */
  betti: Float32Array;
  /** 20x20 bins for ridge, then for valley. Birth runs fastest, and both axes span 0 to 20. */
  persistenceImage: Float32Array;
  /** TopoLR's 400 numbers. */
  topolr: Float32Array;
}

export interface PaperStageOptions extends Omit<ExtractOptions, "methods"> {
  complex?: Complex;
  /**
   * What `extract` made of the same image, in place of `dpi`. The stages are then of its main finger, flattened if
   * it is a photo, and `features` is this template with the paper's part added.
   */
  template?: Template;
}

/** The defaults are the paper's. */
export interface LpotOptions {
  /** β, the weight of position beside the descriptors: 6. */
  geometryWeight?: number;
  /** 0.12. */
  epsilon?: number;
  /** The share of each print that may go unmatched: 0.2. */
  dustbinMass?: number;
  /** 0.4. */
  dustbinCost?: number;
  /** 60. */
  rounds?: number;
  channels?: "both" | "ridge" | "valley";
  /** Always fit the masses of `a` first, as the authors do. By default the score is exactly symmetric. */
  keepOrder?: boolean;
}

/** Rows are the anchors of `a`, and columns those of `b`. */
export interface LpotMatch {
  /** Minus the cost of the plan. */
  score: number;
  costs: Grid<Float32Array>;
  /** It sums to 1. The last row and column are the dustbin. */
  plan: Grid<Float32Array>;
  /** The part of the anchors' mass that went unmatched. */
  dustbinShare: number;
}

export interface PaperApi {
  /** The ridges of a fingerprint at 500 dpi, by Hong, Wan and Jain's enhancement. */
  enhance(image: ImageInput, options?: { dpi?: number }): Mask;
  /** Runs the paper's pipeline, keeping each stage. Unlike `extract`, it takes any ridged picture. */
  paperStages(image: ImageInput, options?: PaperStageOptions): PaperStages;
  /** The patch of a channel's `levels` about an anchor, and its top-left pixel on the working grid. */
  paperPatch(levels: Grid<Uint8Array>, anchor: Point): { corner: Point; levels: Grid<Uint8Array> };
  /** The transport plan behind an `lpot` score. */
  matchLpot(a: Features, b: Features, options?: LpotOptions): LpotMatch;
}

/** @internal */
export function paperApi(core: Core): PaperApi {
  return {
    enhance: (image, options) => core.enhance(toCoreImage(image), options),
    paperStages: (image, options) => core.paperStages(toCoreImage(image), options),
    paperPatch: (levels, anchor) => core.paperPatch(levels, anchor),
    matchLpot: (a, b, options) => core.matchLpot(a, b, options),
  };
}
