import type { PaperStages } from "topoprint";
import { BLUE, ORANGE } from "../plots/colors";
import type { SeriesStyle } from "../plots/legends";
import type { Side } from "../ui/pair";

/** The paper's stages for both prints. */
export type PaperPair = Record<Side, PaperStages>;

export const CHANNELS = ["ridge", "valley"] as const;
type Channel = (typeof CHANNELS)[number];

/** In pixels. The paper's filtrations end here. */
export const LAST_DISTANCE = 20;

/** In pixels. Ridges are about nine apart, so distances within a print rarely go beyond it. */
export const USUAL_DISTANCE = 5;

export const SIDE_STYLES: Record<Side, SeriesStyle> = {
  a: { name: "Print A", color: BLUE, shape: "circle" },
  b: { name: "Print B", color: ORANGE, shape: "diamond", dashes: "5 3" },
};

/** One channel's part of a vector that holds the ridge channel and then the valley channel. */
export function halfOf(vector: Float32Array, channel: Channel): Float32Array {
  return channel === "ridge" ? vector.subarray(0, vector.length / 2) : vector.subarray(vector.length / 2);
}
