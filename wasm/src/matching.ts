import type { Core } from "./core.js";
import { type ImageInput, type Point, toCoreImage } from "./images.js";

/**
 * What was measured of the fingers or the eye in one image. `featureBytes` is the content of a `.tpt` file: store
 * it, or post it to a worker, but do not write into it. A print can be redrawn from it, so it is personal data.
 */
export interface Template {
  readonly featureBytes: Uint8Array;
}

/** A template, as the stages of each matcher name theirs. */
export type Features = Template;

/** An image, a template, or a template's bytes. */
export type MatchInput = ImageInput | Template;

/** Higher is more alike. Each method has its own scale. */
export type Score = number;

/** A false match rate, as a fraction. */
export type Rate = number;

export type CaptureKind = "scan" | "photo" | "eye" | "strip";

/** A finger or an eye that was found in an image, with its bounds there. */
export interface Capture {
  kind: CaptureKind;
  /** It is the capture before it, mirrored. A photo has both, since a front camera may have mirrored it. */
  mirrored: boolean;
  corner: Point;
  width: number;
  height: number;
}

/** How well a capture is likely to match another of the same finger or eye. */
export interface Quality {
  kind: CaptureKind;
  /** From 0 to 100. */
  quality: number;
  advice: string;
}

/** The share of each kind of pair in equal bins from `low` to `high`. */
export interface ScoreHistogram {
  low: number;
  high: number;
  genuine: number[];
  impostor: number[];
}

/** A row of the table of methods, with what the model knows of it. */
export interface Method {
  name: string;
  description: string;
  group: "standard" | "paper" | "ablation" | "control" | "iris";
  /** Whether it learns weights. */
  trained: boolean;
  /** Of the model's training pairs. It and the rest are missing if the model lacks the method. */
  histogram?: ScoreHistogram;
  /** The lowest false match rate that the calibration supports. */
  fmrFloor?: Rate;
  /** The score from which the default verdict is a match. */
  threshold?: Score;
  /** Means over the training sets, each scored with weights fitted on the others. Fractions. */
  heldOut?: { sets: number; eer: number; fmr1000: number };
}

export interface ExtractOptions {
  /** Names, or "paper" or "all". By default, the method for what the image shows. */
  methods?: readonly string[];
  /** The image's resolution. By default 500, unless the ridge spacing rules that out. */
  dpi?: number;
  /** For the paper's methods, on its 150x150 grid. By default 64 are drawn from the ridge map. */
  anchors?: readonly Point[];
}

export interface VerifyOptions {
  /** The default is `vortex` for fingers and `iris-euler` for eyes. */
  method?: string;
  /** The false match rate to accept, as a fraction. The default is 0.0001. */
  fmr?: Rate;
  /** Of the images that are not yet templates. */
  dpi?: number;
}

export interface Verdict {
  method: string;
  /** `inconclusive` is no match, but no sign of two different fingers either. */
  decision: "match" | "different" | "inconclusive";
  /** `fmr` is at most `threshold`. */
  match: boolean;
  /** One sentence on why it is inconclusive; otherwise empty. */
  reason: string;
  score: Score;
  /** The estimated chance that a stranger scores so high, in any of the `tries`. */
  fmr: Rate;
  /** The calibration goes no lower, so the rate is "below `fmr`". */
  atFloor: boolean;
  /** The false match rate that was accepted. */
  threshold: Rate;
  /** One side is a photo of a finger, whose rate was only checked by simulation. */
  simulated: boolean;
  /** How many pairs of captures had the chance to match. */
  tries: number;
  /** The pair that scored highest, as indices into each side's `captures`. */
  captureA: number;
  captureB: number;
  /** No match, by a method that needs both prints at one resolution, and their ridge spacings say otherwise. */
  checkResolution: boolean;
}

export type PairVerdict = Verdict;

export interface MatchingApi {
  /** Every method, the default for fingers first. */
  methods(): Method[];
  /** The default method for what an image shows. It only takes a quick look, and refuses no picture. */
  methodFor(input: MatchInput): string;
  /** Makes a template once, to be compared many times. Given a template's bytes, it checks them. */
  extract(input: MatchInput, options?: ExtractOptions): Template;
  /** The fingers or the eye that were found, the main one first. */
  captures(input: MatchInput, options?: { dpi?: number }): Capture[];
  /** Of the main capture. */
  quality(input: MatchInput, options?: { dpi?: number }): Quality;
  /** Are these the same finger, or the same eye? */
  verify(a: MatchInput, b: MatchInput, options?: VerifyOptions): Verdict;
}

/** @internal */
export function toCoreInput(input: MatchInput): object {
  return (input as Partial<Template> | undefined)?.featureBytes ? input : toCoreImage(input as ImageInput);
}

/** @internal */
export function matchingApi(core: Core): MatchingApi {
  return {
    methods: () => core.methods(),
    methodFor: (input) => core.methodFor(toCoreInput(input)),
    extract: (input, options) => core.extract(toCoreInput(input), options),
    captures: (input, options) => core.captures(toCoreInput(input), options),
    quality: (input, options) => core.quality(toCoreInput(input), options),
    verify: (a, b, options) => core.verify(toCoreInput(a), toCoreInput(b), options),
  };
}
