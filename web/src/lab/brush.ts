import type { Point } from "topoprint";
import { distanceToSegment } from "../plots/geometry";
import type { Picture } from "./picture";

/** In pixels. The edge is hard, because soft edges that overlap leave dozens of faint loops between them. */
const RADIUS = 10;
/** In pixels. Where strokes meet at a sharp angle they cut off specks, which nobody meant to paint. */
const LARGEST_SPECK = 30;

export const SHADES = { ink: 0, wash: 110, erase: 255 };

/** The pixels joined to `seed` across sides, if they are a speck. If not, those that were seen join `large`. */
function speckAt(
  { width, height }: Picture,
  seed: number,
  belongs: (pixel: number) => boolean,
  large: Set<number>,
): number[] {
  if (!belongs(seed) || large.has(seed)) return [];
  const speck = new Set([seed]);
  for (const pixel of speck) {
    const x = pixel % width;
    for (const next of [
      x > 0 ? pixel - 1 : -1,
      x < width - 1 ? pixel + 1 : -1,
      pixel - width,
      pixel + width,
    ]) {
      if (next >= 0 && next < width * height && belongs(next)) speck.add(next);
    }
    if (speck.size > LARGEST_SPECK || large.has(pixel)) {
      for (const seen of speck) large.add(seen);
      return [];
    }
  }
  return [...speck];
}

/** Ink fills the specks of anything lighter along its rim, and the eraser those of anything darker. */
function removeSpecks(picture: Picture, rim: number[], shade: number) {
  const { data } = picture;
  const erases = shade === SHADES.erase;
  for (const fill of Object.values(SHADES).filter((fill) => erases || fill >= shade)) {
    const belongs = (pixel: number) => (erases ? (data[pixel] ?? 0) < fill : (data[pixel] ?? 0) > fill);
    const large = new Set<number>();
    for (const seed of rim) for (const pixel of speckAt(picture, seed, belongs, large)) data[pixel] = fill;
  }
}

/** A copy of an 8-bit picture with one straight stroke on it. Ink only darkens. */
export function withStroke(picture: Picture, from: Point, to: Point, shade: number): Picture {
  const { width, height } = picture;
  const data = picture.data.slice();
  const reach = RADIUS + 2;
  const [left, right] = [Math.min(from.x, to.x) - reach, Math.max(from.x, to.x) + reach];
  const [top, bottom] = [Math.min(from.y, to.y) - reach, Math.max(from.y, to.y) + reach];
  const rim: number[] = [];
  for (let y = Math.max(top, 0); y <= Math.min(bottom, height - 1); y++) {
    for (let x = Math.max(left, 0); x <= Math.min(right, width - 1); x++) {
      const distance = distanceToSegment(x, y, from, to);
      const pixel = y * width + x;
      if (distance < RADIUS) data[pixel] = shade === SHADES.erase ? shade : Math.min(data[pixel] ?? 0, shade);
      else if (distance < reach) rim.push(pixel);
    }
  }
  const painted = { width, height, data };
  removeSpecks(painted, rim, shade);
  return painted;
}
