import type { ArrayValues, Grid } from "topoprint";

/** An image, or a stack of `depth` slices. */
export type Picture = Grid<Exclude<ArrayValues, BigInt64Array | BigUint64Array>> & { depth?: number };

export const holdsFloats = ({ data }: Picture) =>
  data instanceof Float32Array || data instanceof Float64Array;

/** What a browser can recolour on every frame, and the longest side that every browser's canvas takes. */
const DRAWN = { pixels: 1 << 20, side: 4096 };

/** One slice, thinned out if it is large. Every value is one of the picture's own. */
export function drawnSlice({ width, height, data }: Picture, z = 0): Picture {
  const slice = data.subarray(z * width * height, (z + 1) * width * height);
  const scale = Math.min(1, Math.sqrt(DRAWN.pixels / (width * height)));
  const shrink = (side: number) => Math.min(Math.ceil(side * scale), DRAWN.side);
  const [columns, rows] = [shrink(width), shrink(height)];
  if (columns === width && rows === height) return { width, height, data: slice };
  const kept = slice.slice(0, columns * rows);
  const sourceColumns = Int32Array.from({ length: columns }, (_, x) => ((x + 0.5) * width) / columns);
  for (let y = 0; y < rows; y++) {
    const start = Math.floor(((y + 0.5) * height) / rows) * width;
    for (let x = 0; x < columns; x++) kept[y * columns + x] = slice[start + (sourceColumns[x] ?? 0)] ?? 0;
  }
  return { width: columns, height: rows, data: kept };
}

/** The mean of each 2 × 2 block of an image, in the image's own type. */
export function halved(picture: Picture): Picture {
  const { width, height, data } = picture;
  const [columns, rows] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const round = holdsFloats(picture) ? Number : Math.round;
  const at = (x: number, y: number) => data[Math.min(y, height - 1) * width + Math.min(x, width - 1)] ?? 0;
  const means = data.slice(0, columns * rows);
  for (let y = 0, index = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2)
      means[index++] = round((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1)) / 4);
  }
  return { width: columns, height: rows, data: means };
}
