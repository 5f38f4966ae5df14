import type { Core } from "./core.js";
import { type Grid, type ImageInput, type Mask, type Point, toCoreImage } from "./images.js";
import type { Features } from "./matching.js";

/** Where a grid lies on an image: its cell (i, j) is centred on image pixel `origin + step * (i, j)`. */
export interface GridPlacement {
  origin: Point;
  step: number;
}

/** A zero of the ridge field, where a ridge ends or forks, in pixels of the input image. */
export interface Vortex extends Point {
  /** In radians, clockwise on a screen: along the flow, towards the side that has one ridge more. */
  direction: number;
  /** 0 to 1: the change of the field, over its local size, that would cancel it. */
  robustness: number;
  /** 0 to 1: how far it is trusted. */
  weight: number;
}

/** What the default matcher compares of one finger. All the grids have one size. */
export interface VortexPrint {
  /** The resolution that was given or assumed. */
  dpi: number;
  /** The mean distance between ridges, in image pixels. */
  period: number;
  vortices: Vortex[];
  placement: GridPlacement;
  /** From -π to π, and ±π along a ridge. It grows along the normal, so it changes sign where the normal turns over. */
  phase: Grid<Float32Array>;
  /** 0 to 1: how well one wave explains the image here. It is 0 off the finger. */
  quality: Grid<Float32Array>;
}

/** What the default matcher saw in one image. */
export interface VortexStages extends VortexPrint {
  /** For `verify` and `matchVortices`. */
  features: Features;
  /** The band-passed image at even contrast: about -1.5 on ridges and 1.5 between them. */
  contrast: Grid<Float32Array>;
  /** The angle of the normal to the ridges, from 0 to π. */
  flow: Grid<Float32Array>;
  /** About 1 on clear ridges and 0 at a vortex. `amplitude * cos(phase)` is the cleaned print. */
  amplitude: Grid<Float32Array>;
  mask: Mask;
}

/** How the default matcher laid print a on print b, in pixels of the two input images. */
export interface VortexMatch {
  /** False if no pose was found; all but the evidence is then empty. */
  aligned: boolean;
  /** Whether b's ridges lie on a's valleys, as those of a photo or a negative may. */
  negative: boolean;
  /** A place p of a lies near `shift + scale * turn(rotation) * p` in b. */
  pose: { rotation: number; scale: number; shift: Point };
  /** Indices into each print's `vortices`, and how closely the two agree, from 0 to 1. */
  pairs: { a: number; b: number; strength: number }[];
  /** Of the four grids, on image a. */
  placement: GridPlacement;
  /** The place in image b of each cell. It is smooth, so interpolate it. */
  warpX: Grid<Float32Array>;
  warpY: Grid<Float32Array>;
  /** 0 to 1, and 0 where either print is missing. */
  overlap: Grid<Float32Array>;
  /** 0 to 1: how steady the phase difference is around a cell. */
  coherence: Grid<Float32Array>;
  /** The inputs of the score, by name. */
  evidence: Record<string, number>;
}

export interface VortexApi {
  /** Extracts the default matcher's features, keeping each stage. `finger` chooses among several; 0 is the main one. */
  vortexStages(image: ImageInput, options?: { dpi?: number; finger?: number }): VortexStages;
  /** Redraws one of a template's `captures`, without its image. A photo's places are those of its flattened print. */
  vortexPrint(template: Features, options?: { capture?: number }): VortexPrint;
  /** The alignment behind a `vortex` score. For templates with several captures, give it their verdict. */
  matchVortices(a: Features, b: Features, captures?: { captureA?: number; captureB?: number }): VortexMatch;
}

/** @internal */
export function vortexApi(core: Core): VortexApi {
  return {
    vortexStages: (image, options) => core.vortexStages(toCoreImage(image), options),
    vortexPrint: (template, options) => core.vortexPrint(template, options),
    matchVortices: (a, b, captures) => core.matchVortices(a, b, captures),
  };
}
