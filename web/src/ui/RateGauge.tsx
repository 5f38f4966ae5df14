import { range } from "d3-array";
import { scaleLog } from "d3-scale";
import { count } from "./format";
import type { Claim } from "./rate";

/** The scale runs this many factors of ten past the rate that a match needs. */
const BEYOND = 1;

/**
 * A verdict's false match rate on a logarithmic scale, from common to rare. A rate too small to measure is off
 * the end. The words beside it say the same.
 */
export function RateGauge({ rate, bound, threshold }: Claim & { threshold: number }) {
  const decades = Math.round(-Math.log10(threshold)) + BEYOND;
  const scale = scaleLog([1, 10 ** -decades], [0, 100]).clamp(true);
  const left = (value: number) => ({ left: `${scale(value)}%` });
  return (
    <div class="gauge" aria-hidden="true">
      <div class="gauge-track">
        <span class="gauge-match" style={left(threshold)}>
          match
        </span>
        <span
          class="gauge-mark"
          style={left(bound === "under" && rate < threshold ? 10 ** -decades : rate)}
        />
      </div>
      {range(0, decades, 2).map((power) => (
        <span key={power} class="gauge-tick" style={left(10 ** -power)}>
          {power === 0 ? "all" : `1 in ${count(10 ** power)}`}
        </span>
      ))}
    </div>
  );
}
