// Where a diagram's pairs lie in a plot, and which of them a click means.

import { least } from "d3-array";
import type { Bars, Point } from "topoprint";
import type { Frame } from "./frame";

/** A cell of the plot that holds pairs, at the place of the first. */
export type Place = Point & { cell: number; pairs: number };

export interface Placement {
  places: Place[];
  /** Of each pair, or -1 for one that lies beyond the axes. */
  cells: Int32Array;
}

export interface Hit {
  series: number;
  index: number;
}

/** Points nearer than this many CSS pixels are drawn once, which bounds the work however many there are. */
const MERGE_DISTANCE = 1.5;
/** How far from a point a click may land, in em. */
const REACH = 2;

/** The axes as plain arithmetic, which runs on every point. */
function linesOf({ x, y, left, top, em }: Frame) {
  const [x0, y0] = [x(0), y(0)];
  const [dx, dy] = [x(1) - x0, y(1) - y0];
  return {
    xOf: (birth: number) => (Number.isFinite(birth) ? x0 + dx * birth : left),
    yOf: (death: number) => (Number.isFinite(death) ? y0 + dy * death : top + em / 2),
  };
}

export function placeOf(frame: Frame, birth: number, death: number): Point {
  const { xOf, yOf } = linesOf(frame);
  return { x: xOf(birth), y: yOf(death) };
}

export function placementOf({ birth, death }: Bars, frame: Frame): Placement {
  const { left, right, top, bottom } = frame;
  const { xOf, yOf } = linesOf(frame);
  const columns = Math.ceil(frame.width / MERGE_DISTANCE);
  const counts = new Uint32Array(columns * Math.ceil(frame.height / MERGE_DISTANCE));
  const cells = new Int32Array(birth.length).fill(-1);
  const places: Place[] = [];
  for (let index = 0; index < birth.length; index++) {
    const x = xOf(birth[index] ?? 0);
    const y = yOf(death[index] ?? 0);
    if (x < left || x > right || y < top || y > bottom) continue;
    const cell = Math.floor(y / MERGE_DISTANCE) * columns + Math.floor(x / MERGE_DISTANCE);
    if (counts[cell] === 0) places.push({ x, y, cell, pairs: 0 });
    counts[cell] = (counts[cell] ?? 0) + 1;
    cells[index] = cell;
  }
  for (const one of places) one.pairs = counts[one.cell] ?? 0;
  return { places, cells };
}

/** Every pair that is drawn in a cell. */
export function hitsIn(placed: readonly Placement[], cell = -1): Hit[] {
  const hits: Hit[] = [];
  if (cell < 0) return hits;
  placed.forEach(({ cells }, series) => {
    for (let index = cells.indexOf(cell); index >= 0; index = cells.indexOf(cell, index + 1))
      hits.push({ series, index });
  });
  return hits;
}

/** Every pair that is drawn in the place nearest to a target, if that is near. */
export function hitsNear(placed: readonly Placement[], target: Point, { em }: Frame): Hit[] {
  const squared = ({ x, y }: Point) => (x - target.x) ** 2 + (y - target.y) ** 2;
  const near = placed.flatMap(({ places }) => places.filter((place) => squared(place) < (REACH * em) ** 2));
  return hitsIn(placed, least(near, squared)?.cell);
}
