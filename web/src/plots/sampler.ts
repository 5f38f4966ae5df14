import type { Grid, GridPlacement } from "topoprint";
import { mix } from "./colors";

/** Interpolates a grid at a place in its image, and gives NaN off the grid. */
export function samplerOf({ width, height, data }: Grid<Float32Array>, { origin, step }: GridPlacement) {
  return (x: number, y: number) => {
    const u = (x - origin.x) / step;
    const v = (y - origin.y) / step;
    if (!(u >= 0 && v >= 0 && u < width - 1 && v < height - 1)) return Number.NaN;
    const at = Math.floor(v) * width + Math.floor(u);
    const across = u - Math.floor(u);
    const down = v - Math.floor(v);
    const upper = (data[at] ?? 0) * (1 - across) + (data[at + 1] ?? 0) * across;
    const lower = (data[at + width] ?? 0) * (1 - across) + (data[at + width + 1] ?? 0) * across;
    return upper * (1 - down) + lower * down;
  };
}

/** What `samplerOf` gives at each cell of a lattice, row by row. It is several times faster, one axis at a time. */
export function resampled(
  { width, height, data }: Grid<Float32Array>,
  { origin, step }: GridPlacement,
  lattice: GridPlacement & { width: number; height: number },
): Float32Array {
  const values = new Float32Array(lattice.width * lattice.height).fill(Number.NaN);
  const line = new Float32Array(width);
  const [firstU, stride] = [(lattice.origin.x - origin.x) / step, lattice.step / step];
  for (let row = 0; row < lattice.height; row++) {
    const v = (lattice.origin.y - origin.y) / step + row * stride;
    if (!(v >= 0 && v < height - 1)) continue;
    const top = Math.floor(v);
    for (let x = 0, at = top * width; x < width; x++, at++)
      line[x] = mix(v - top, data[at], data[at + width]);
    for (let column = 0, at = row * lattice.width; column < lattice.width; column++, at++) {
      const u = firstU + column * stride;
      if (u >= 0 && u < width - 1) values[at] = mix(u - (u | 0), line[u | 0], line[(u | 0) + 1]);
    }
  }
  return values;
}
