import type { Grid } from "topoprint";

// Blue and orange stay apart under every common colour blindness, and both stand out on light and on dark.
export const BLUE = "#2b7bd9";
export const ORANGE = "#d9690a";
export const PURPLE = "#a5519f";
export const GREY = "#858e9b";
export const INK = "#1f2836";
export const WHITE = "#ffffff";

/** The red, green, blue and alpha of #rrggbb or #rrggbbaa. */
export const channelsOf = (color: string) =>
  [1, 3, 5, 7].map((at) => Number.parseInt(color.slice(at, at + 2) || "ff", 16));

export const mix = (share: number, from = 0, to = 0) => from + (to - from) * share;

/** A scale through evenly spaced colours. */
export interface Ramp {
  stops: string[];
  /** 256 shades, each the four bytes of an `ImageData` pixel. */
  pixels: Uint32Array;
}

export function rampThrough(...stops: string[]): Ramp {
  const colors = stops.map(channelsOf);
  const bytes = Uint8ClampedArray.from({ length: 4 * 256 }, (_, index) => {
    const position = (Math.floor(index / 4) / 255) * (stops.length - 1);
    const stop = Math.floor(position);
    return mix(position - stop, colors[stop]?.[index % 4], colors[stop + 1]?.[index % 4]);
  });
  return { stops, pixels: new Uint32Array(bytes.buffer) };
}

export const GRAYSCALE = rampThrough("#000000", WHITE);
export const MASK = rampThrough(WHITE, INK);
export const FAINT_MASK = rampThrough(WHITE, "#ccd1d8");
export const FAINT_RIDGES = rampThrough("#7d8694", WHITE);
/** From near to far. */
export const DEPTH = rampThrough(INK, BLUE, "#a9cdf5", WHITE);
/** From bad to good, in the colours of impostor and genuine pairs. */
export const AGREEMENT = rampThrough(ORANGE, "#f3efe8", BLUE);
/** Viridis. */
export const HEAT = rampThrough("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725");

export type Values = Grid<ArrayLike<number>>;
export type Interval = readonly [number, number];

/** The lowest and highest finite value of some grids, never both the same. */
export function rangeOf(...grids: Pick<Values, "data">[]): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const { data } of grids) {
    for (let index = 0; index < data.length; index++) {
      const value = data[index] ?? 0;
      if (value < low && value > -Infinity) low = value;
      if (value > high && value < Infinity) high = value;
    }
  }
  return high > low ? [low, high] : [Math.min(low, 0), Math.max(high, 1)];
}

/** The range in which an image is shown: 8-bit values as they are, and deeper ones stretched to be seen. */
export const displayRange = (grid: Values): Interval =>
  grid.data instanceof Uint8Array ? [0, 255] : rangeOf(grid);

export function colorize(
  { width, height, data }: Values,
  { pixels: shades }: Ramp,
  [low, high]: Interval,
): ImageData {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const gain = 255 / (high - low);
  for (let index = 0; index < pixels.length; index++) {
    const shade = ((data[index] ?? 0) - low) * gain + 0.5;
    pixels[index] = shades[shade < 0 ? 0 : shade > 255 ? 255 : shade | 0] ?? 0;
  }
  return image;
}
