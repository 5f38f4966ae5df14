import type { Core } from "./core.js";
import type { Grid } from "./images.js";

export interface SyntheticOptions {
  /** Chooses the population. Every number here is 0 by default. */
  seed?: number;
  /** Images with the same seed and identity show the same finger or eye. */
  identity?: number;
  /** Chooses the pose and the noise. */
  impression?: number;
}

export interface SyntheticPrintOptions extends SyntheticOptions {
  /** By default, drawn for the finger. */
  pattern?: "arch" | "loop" | "whorl";
  /** 300 by 300 at 500 dpi by default. */
  width?: number;
  height?: number;
  dpi?: number;
  /** In pixels from the middle, and clockwise. By default, drawn for the impression. */
  pose?: { x: number; y: number; degrees: number };
  /** From 0 (small, stretched and noisy) to 1 (clean). By default, drawn for the impression. */
  quality?: number;
}

/** What is left out is drawn for the impression. */
export interface SyntheticPhotoOptions extends Omit<SyntheticPrintOptions, "dpi" | "width" | "height"> {
  /** 720 by 960 by default. */
  width?: number;
  height?: number;
  /** From 0 (palest) to 1 (darkest). */
  skin?: number;
  background?: "plain" | "wood" | "cloth" | "keyboard" | "clutter";
  /** The finger's width over the shorter side, from 0.02 to 1. */
  size?: number;
  /** A front camera mirrors the picture. */
  frontCamera?: boolean;
}

export interface SyntheticApi {
  /** An invented fingerprint. The same options give the same picture. */
  synthesizePrint(options?: SyntheticPrintOptions): Grid<Uint8Array>;
  /** A simulated phone photo, in grey, of the finger that `synthesizePrint` draws for this identity. */
  synthesizePhoto(options?: SyntheticPhotoOptions): Grid<Uint8Array>;
  /** An invented iris strip, 432x48. */
  synthesizeIris(options?: SyntheticOptions): Grid<Uint8Array>;
}

/** @internal */
export function syntheticApi(core: Core): SyntheticApi {
  return {
    synthesizePrint: (options) => core.synthesizePrint(options),
    synthesizePhoto: (options) => core.synthesizePhoto(options),
    synthesizeIris: (options) => core.synthesizeIris(options),
  };
}
