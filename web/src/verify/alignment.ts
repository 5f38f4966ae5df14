import type { VortexMatch } from "topoprint";
import { AGREEMENT, BLUE, channelsOf, INK, mix, ORANGE } from "../plots/colors";
import { clamp } from "../plots/geometry";
import { samplerOf } from "../plots/sampler";
import type { TracedPrint } from "./tasks";

/** The longer side of both pictures, in pixels: about three to each of the matcher's. */
const SIDE = 440;

const [A_ONLY, B_ONLY, BOTH] = [channelsOf(BLUE), channelsOf(ORANGE), channelsOf(INK)];

/** How much ink the cleaned print has at a place, from 0 to 1. */
function inkOf({ phase, mask, placement }: TracedPrint) {
  const data = phase.data.map((angle, index) => (mask.data[index] ? -Math.cos(angle) : -1));
  const sample = samplerOf({ ...phase, data }, placement);
  return (x: number, y: number) => clamp(0.35 + 1.3 * sample(x, y), 0, 1) || 0;
}

/** Draws, over print A's window, B warped onto A, and the coherence of the two. */
export function paintAlignment(a: TracedPrint, b: TracedPrint, match: VortexMatch) {
  const { corner, width, height } = a.window;
  const step = Math.max(width, height) / SIDE;
  const overlay = new ImageData(Math.ceil(width / step), Math.ceil(height / step));
  const coherence = new ImageData(overlay.width, overlay.height);
  const [inkA, inkB] = [inkOf(a), inkOf(b)];
  const warpX = samplerOf(match.warpX, match.placement);
  const warpY = samplerOf(match.warpY, match.placement);
  const overlapAt = samplerOf(match.overlap, match.placement);
  const coherenceAt = samplerOf(match.coherence, match.placement);

  for (let pixel = 0; pixel < overlay.width * overlay.height; pixel++) {
    const x = corner.x + (pixel % overlay.width) * step;
    const y = corner.y + Math.floor(pixel / overlay.width) * step;
    const [ofA, ofB] = [inkA(x, y), inkB(warpX(x, y), warpY(x, y))];
    const shade = AGREEMENT.pixels[Math.round(255 * coherenceAt(x, y))] ?? 0;
    const cover = Math.min(5 * overlapAt(x, y), 1) || 0;
    for (let channel = 0; channel < 3; channel++) {
      const [withoutB, withB] = [mix(ofA, 255, A_ONLY[channel]), mix(ofA, B_ONLY[channel], BOTH[channel])];
      const tint = mix(cover, 255, (shade >>> (8 * channel)) & 255);
      overlay.data[4 * pixel + channel] = mix(ofB, withoutB, withB);
      coherence.data[4 * pixel + channel] = tint * (1 - 0.14 * ofA);
    }
    overlay.data[4 * pixel + 3] = coherence.data[4 * pixel + 3] = 255;
  }
  return { overlay, coherence };
}
