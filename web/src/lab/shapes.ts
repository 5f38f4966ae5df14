import { randomLcg } from "d3-random";
import type { Grid } from "topoprint";
import { clamp } from "../plots/geometry";

/** Sample pictures, each the grey value at a place (x, y) in the unit square. */
type Drawing = (x: number, y: number) => number;

const SIDE = 512;

/** 1 within `core` of a curve, falling smoothly to 0 over `fade`. The flat core leaves no stray minima. */
function band(distance: number, core: number, fade: number): number {
  const t = clamp((Math.abs(distance) - core) / fade, 0, 1);
  return 1 - t * t * (3 - 2 * t);
}

/** A large faint ring, a small dark one, and a middling one with a weak spot. Each is lightest at its centre. */
const rings: Drawing = (x, y) => {
  function ring(cx: number, cy: number, radius: number, depth: number, peak: number) {
    const distance = Math.hypot(x - cx, y - cy);
    return peak * band(distance, 0.005, 0.6 * radius) - depth * band(distance - radius, 0.01, 0.035);
  }
  const large = ring(0.33, 0.35, 0.25, 45 + 20 * band(x - 0.08, 0.03, 0.3), 5);
  const small = ring(0.81, 0.24, 0.085, 200, 30);
  const weak = ring(0.77, 0.74, 0.15, 160 - 70 * band(Math.hypot(x - 0.62, y - 0.78), 0.03, 0.2), 15);
  return 220 + large + small + weak;
};

/** Four hollows of different depths around a hill. */
const basins: Drawing = (x, y) => {
  const bump = (cx: number, cy: number, radius: number) =>
    Math.exp(-((Math.hypot(x - cx, y - cy) / radius) ** 2));
  const hollows = 215 * bump(0.28, 0.3, 0.19) + 170 * bump(0.67, 0.25, 0.17) + 190 * bump(0.74, 0.7, 0.18);
  return 235 - hollows - 140 * bump(0.26, 0.78, 0.17) + 40 * bump(0.51, 0.51, 0.1);
};

/** A wave whose phase winds once about each of two places: a ridge ends at the left one and forks at the right. */
const ridges: Drawing = (x, y) => {
  const angleAbout = (cx: number) => Math.atan2(y - 0.5, 0.6 * (x - cx));
  const phase = 2 * Math.PI * 9 * (y - 0.5) + angleAbout(0.31) + angleAbout(0.71);
  return 128 + 110 * Math.tanh(2.5 * Math.cos(phase));
};

/** A ring, a figure of eight and a dot, to paint on. */
const doodle: Drawing = (x, y) => {
  const ring = (cx: number, cy: number, radius: number) => Math.abs(Math.hypot(x - cx, y - cy) - radius);
  const distance = Math.min(
    ring(0.3, 0.38, 0.19),
    ring(0.75, 0.42, 0.1),
    ring(0.75, 0.65, 0.13),
    ring(0.3, 0.8, 0.012),
  );
  return distance < 0.02 ? 0 : 255;
};

function draw(drawing: Drawing, side = SIDE): Grid<Uint8Array> {
  const shades = new Uint8ClampedArray(side * side);
  for (let index = 0; index < shades.length; index++) {
    shades[index] = drawing(((index % side) + 0.5) / side, (Math.floor(index / side) + 0.5) / side);
  }
  return { width: side, height: side, data: new Uint8Array(shades.buffer) };
}

/** Random pixels of this side have a little over 200,000 pieces and loops. */
const STATIC_SIDE = 816;

export const SHAPES = {
  rings: () => draw(rings),
  smallRings: () => draw(rings, SIDE / 4),
  basins: () => draw(basins),
  ridges: () => draw(ridges),
  doodle: () => draw(doodle),
  static() {
    const random = randomLcg(1);
    return draw(() => 255 * random(), STATIC_SIDE);
  },
};

export type ShapeName = keyof typeof SHAPES;
