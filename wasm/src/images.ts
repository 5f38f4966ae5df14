import type { Core } from "./core.js";
import { TopoprintError } from "./error.js";

/** Grey values at 8 bits, 16 bits or as floats. */
export type GrayValues = Uint8Array | Uint16Array | Float32Array;

/** A rectangle of values, row by row from the top left: pixel (x, y) is `data[y * width + x]`. */
export interface Grid<Values = GrayValues> {
  width: number;
  height: number;
  data: Values;
}

/** 1 inside a set of pixels and 0 outside. */
export type Mask = Grid<Uint8Array>;

/** A place in pixels, from the top left. Whole numbers are pixel centres. */
export interface Point {
  x: number;
  y: number;
}

/**
 * The bytes of an image file, an `ImageData`, or a grid of grey values.
 * A `Float64Array` is rounded to single precision.
 */
export type ImageInput = Uint8Array | ArrayBuffer | Grid<GrayValues | Uint8ClampedArray | Float64Array>;

export interface ImageApi {
  /** The grey values of an image, at its own depth. Transparency is composited on white. */
  decode(image: ImageInput): Grid;
  /** The image as floats from 0 (black) to 255 (white), as the matchers see it. */
  toGray(image: ImageInput): Grid<Float32Array>;
  /** `toGray` at another size: cubic when enlarging, and anti-aliased when shrinking. */
  resize(image: ImageInput, width: number, height: number): Grid<Float32Array>;
  /** The bytes of an 8-bit grey PNG file. */
  encodePng(grid: Grid<Uint8Array>): Uint8Array;
  /** The level that best splits the grey values in two. */
  otsuThreshold(image: ImageInput): number;
  /** The exact Euclidean distance from each pixel to the nearest one of the mask. */
  distanceTransform(mask: Mask): Grid<Float32Array>;
}

/** Unlike `instanceof`, it holds for an array from another frame, or from outside a test's sandbox. @internal */
export function is<Kind>(value: unknown, kind: { name: string; prototype: Kind }): value is Kind {
  return (value as Partial<Uint8Array> | undefined)?.[Symbol.toStringTag] === kind.name;
}

/** One of the three shapes that the bindings read: file bytes, a canvas's pixels, or a grid. @internal */
export function toCoreImage(image: ImageInput): object {
  if (is(image, ArrayBuffer)) return { file: new Uint8Array(image) };
  if (is(image, Uint8Array)) return { file: image };
  if (!ArrayBuffer.isView(image?.data)) {
    throw new TopoprintError(
      "invalid_argument",
      "an image is a file's bytes, an ImageData or {width, height, data}",
    );
  }
  const { width, height, data } = image;
  if (!is(data, Uint8ClampedArray) || data.length !== 4 * width * height) return image;
  return { width, height, rgba: data };
}

/** @internal */
export function imageApi(core: Core): ImageApi {
  return {
    decode: (image) => core.decode(toCoreImage(image)),
    toGray: (image) => core.toGray(toCoreImage(image)),
    resize: (image, width, height) => core.resize(toCoreImage(image), width, height),
    encodePng: (grid) => core.encodePng(grid),
    otsuThreshold: (image) => core.otsuThreshold(toCoreImage(image)),
    distanceTransform: (mask) => core.distanceTransform(mask),
  };
}
