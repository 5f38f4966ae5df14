import type { Verdict } from "topoprint";
import { oneIn, percent } from "./format";

/** The simulated photos were too few to check a rarer false match rate. */
const RAREST_SIMULATED = 1e-4;

/** What the page claims of a false match rate. `bound` says how the true rate stands to `rate`. */
export interface Claim {
  rate: number;
  bound: "about" | "under" | "at most";
}

export function claimOf({ fmr, atFloor, simulated }: Verdict): Claim {
  if (simulated && fmr <= RAREST_SIMULATED) return { rate: RAREST_SIMULATED, bound: "at most" };
  return { rate: fmr, bound: atFloor ? "under" : "about" };
}

/** Odds read badly for something that happens most of the time. */
export const oddsOf = (rate: number) => (rate > 0.1 ? percent(Math.round(rate * 100) / 100) : oneIn(rate));

export const wordsOf = ({ rate, bound }: Claim) => `${bound === "about" ? "" : `${bound} `}${oddsOf(rate)}`;
