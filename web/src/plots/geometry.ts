import type { Point } from "topoprint";

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export function distanceToSegment(x: number, y: number, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x - from.x - along * dx, y - from.y - along * dy);
}

/** The index of the place nearest to a target, or -1 if none is within `reach`. */
export function nearestIndex(places: readonly Point[], target: Point, reach = Infinity): number {
  const distances = places.map(({ x, y }) => Math.hypot(x - target.x, y - target.y));
  return distances.indexOf(Math.min(reach, ...distances));
}
