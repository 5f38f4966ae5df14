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

  // Reading a member of an ImageData is a call into the browser.
  const { width: columns, height: rows, data: overlaid } = overlay;
  const tinted = coherence.data;
  for (let pixel = 0; pixel < columns * rows; pixel++) {
    const x = corner.x + (pixel % columns) * step;
    const y = corner.y + Math.floor(pixel / columns) * step;
    const ofA = inkA(x, y);
    const ofB = inkB(warpX(x, y), warpY(x, y));
    const cover = Math.min(5 * overlapAt(x, y), 1) || 0;
    const shade = cover > 0 ? (AGREEMENT.pixels[Math.round(255 * coherenceAt(x, y))] ?? 0) : 0;
    for (let channel = 0; channel < 3; channel++) {
      const withoutB = mix(ofA, 255, A_ONLY[channel]);
      const withB = mix(ofA, B_ONLY[channel], BOTH[channel]);
      const tint = mix(cover, 255, (shade >>> (8 * channel)) & 255);
      overlaid[4 * pixel + channel] = mix(ofB, withoutB, withB);
      tinted[4 * pixel + channel] = tint * (1 - 0.14 * ofA);
    }
    overlaid[4 * pixel + 3] = tinted[4 * pixel + 3] = 255;
  }
  return { overlay, coherence };
}
