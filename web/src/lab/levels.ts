import { tickStep } from "d3-array";
import type { Bars, Levels } from "topoprint";
import type { Interval } from "../plots/colors";
import { clamp } from "../plots/geometry";

/** The stops of the threshold slider, at which the curves are sampled too. */
export interface Stops extends Required<Levels> {
  /** A superlevel filtration visits them from high to low. */
  descending: boolean;
  /** Births, deaths and levels are compared in single precision, so that round numbers tie. */
  single: boolean;
  /** The lowest and the highest level at which anything is born or dies, with some room. */
  events: Interval;
}

const WANTED_STOPS = 256;
/** The relative error of the few operations that give a stop. */
const ROUNDING = 4 * Number.EPSILON;
/** Of the range of births and deaths, on either side. */
const ROOM = 0.08;

/** The part of `range` in which anything happens, or all of it if that is one level. */
export function eventsOf(diagrams: readonly Bars[], range: Interval): Interval {
  let [low, high] = [Infinity, -Infinity];
  for (const values of diagrams.flatMap(({ birth, death }) => [birth, death])) {
    for (const value of values) {
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  const room = ROOM * (high - low);
  return room > 0 ? [Math.max(range[0], low - room), Math.min(range[1], high + room)] : range;
}

/** A few hundred round levels that cover a range, no closer than `finest`. */
export function roundLevels([low, high]: Interval, finest = 0): Required<Levels> {
  const top = high > low ? high : low + Math.max(1, Math.abs(low));
  const step = Math.max(tickStep(low, top, WANTED_STOPS), finest);
  const [first, last] = [Math.floor(low / step), Math.ceil(top / step)];
  return { low: first * step, high: last * step, count: last - first + 1 };
}

export const stepOf = ({ low, high, count }: Stops) => (high - low) / (count - 1);

/** From the first level that the filtration visits to the last. */
export const spanOf = (stops: Stops, [low, high]: Interval = [stops.low, stops.high]): Interval =>
  stops.descending ? [high, low] : [low, high];

/** Between a position on the slider and an index into a curve, either way. */
export const flip = (stops: Stops, index: number) => (stops.descending ? stops.count - 1 - index : index);

/** The stops as they are compared with values. In double precision, a stop could fall just short of its round number. */
export function sampledLevels({ low, high, count, single, descending }: Stops): Required<Levels> {
  const slack = single ? 0 : (descending ? -1 : 1) * ROUNDING * Math.max(-low, high);
  return { low: low + slack, high: high + slack, count };
}

/** Rounded like births and deaths, so that it ties with them. */
export function levelAt(stops: Stops, index: number): number {
  const { low, high, count } = sampledLevels(stops);
  const level = low + ((high - low) * index) / (count - 1);
  return stops.single ? Math.fround(level) : level;
}

export function indexNear({ low, high, count }: Stops, level: number): number {
  return clamp(Math.round(((level - low) / (high - low)) * (count - 1)), 0, count - 1);
}

/** Whether the filtration has taken in a value by the time it is at a level. */
export function hasReached({ descending, single }: Stops, level: number, exact: number): boolean {
  const value = single ? Math.fround(exact) : exact;
  return descending ? value >= level : value <= level;
}

export const isAlive = (stops: Stops, level: number, { birth, death }: { birth: number; death: number }) =>
  hasReached(stops, level, birth) && !hasReached(stops, level, death);

/** The first stop at which the filtration has taken in a value. */
export function levelReaching(stops: Stops, value: number): number {
  const index = indexNear(stops, value);
  const level = levelAt(stops, index);
  return hasReached(stops, level, value) ? level : levelAt(stops, index + (stops.descending ? -1 : 1));
}

/** With two decimals at most, or as many as it takes to tell the stops apart. */
export function levelText(stops: Stops, value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const decimals = clamp(Math.ceil(-Math.log10(stepOf(stops))), 2, 100);
  return String(Number(value.toFixed(decimals))).replace(/^-/, "−");
}
