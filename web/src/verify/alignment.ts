import type { Grid, VortexMatch } from "topoprint";
import { AGREEMENT, BLUE, channelsOf, INK, mix, ORANGE } from "../plots/colors";
import { clamp } from "../plots/geometry";
import { resampled, samplerOf } from "../plots/sampler";
import type { TracedPrint } from "./tasks";

/** The longer side of both pictures, in pixels: about three to each of the matcher's. */
const SIDE = 440;

const [A_ONLY, B_ONLY, BOTH] = [channelsOf(BLUE), channelsOf(ORANGE), channelsOf(INK)];

/** The cleaned print, or its negative: 1 on a ridge, and -1 in a valley or off the finger. */
const ridgesOf = ({ phase, quality }: TracedPrint, negative = false): Grid<Float32Array> => ({
  ...phase,
  data: phase.data.map((angle, index) => (quality.data[index] ? (negative ? 1 : -1) * Math.cos(angle) : -1)),
});

/** From 0 to 1, and 0 off the grid. */
const inkOf = (ridge = 0) => clamp(0.35 + 1.3 * ridge, 0, 1) || 0;

/** Draws, over print A's window, B warped onto A, and the coherence of the two. */
export function paintAlignment(a: TracedPrint, b: TracedPrint, match: VortexMatch) {
  const step = Math.max(a.window.width, a.window.height) / SIDE;
  const [width, height] = [Math.ceil(a.window.width / step), Math.ceil(a.window.height / step)];
  const lattice = { origin: a.window.corner, step, width, height };
  const spread = (grid: Grid<Float32Array>) => resampled(grid, match.placement, lattice);
  const [warpX, warpY] = [spread(match.warpX), spread(match.warpY)];
  const ridgeOfB = samplerOf(ridgesOf(b, match.negative), b.placement);
  const ridgesA = resampled(ridgesOf(a), a.placement, lattice);
  return {
    overlay: new ImageData(overlaid(ridgesA, warpX, warpY, ridgeOfB), width),
    coherence: new ImageData(tinted(ridgesA, spread(match.overlap), spread(match.coherence)), width),
  };
}

function overlaid(
  ridgesA: Float32Array,
  warpX: Float32Array,
  warpY: Float32Array,
  ridgeOfB: (x: number, y: number) => number,
) {
  const bytes = new Uint8ClampedArray(4 * ridgesA.length).fill(255);
  for (let pixel = 0; pixel < ridgesA.length; pixel++) {
    const ofA = inkOf(ridgesA[pixel]);
    const ofB = inkOf(ridgeOfB(warpX[pixel] ?? 0, warpY[pixel] ?? 0));
    if (ofA === 0 && ofB === 0) continue;
    for (let channel = 0; channel < 3; channel++) {
      const withoutB = mix(ofA, 255, A_ONLY[channel]);
      bytes[4 * pixel + channel] = mix(ofB, withoutB, mix(ofA, B_ONLY[channel], BOTH[channel]));
    }
  }
  return bytes;
}

function tinted(ridgesA: Float32Array, overlap: Float32Array, coherence: Float32Array) {
  const bytes = new Uint8ClampedArray(4 * ridgesA.length).fill(255);
  for (let pixel = 0; pixel < ridgesA.length; pixel++) {
    const light = 1 - 0.14 * inkOf(ridgesA[pixel]);
    const cover = Math.min(5 * (overlap[pixel] ?? 0), 1) || 0;
    const shade = AGREEMENT.pixels[(255 * (coherence[pixel] ?? 0) + 0.5) | 0] ?? 0;
    for (let channel = 0; channel < 3; channel++)
      bytes[4 * pixel + channel] = light * mix(cover, 255, (shade >>> (8 * channel)) & 255);
  }
  return bytes;
}
