import { extent, range } from "d3-array";
import { type ScaleLinear, scaleLinear } from "d3-scale";
import type { Point, PointCloud } from "topoprint";

/** Slightly uneven, so that no two edges enter together. */
export function ringOfPoints(count: number, [x, y]: [number, number], radius: number): number[][] {
  return range(count).map((index) => {
    const angle = (2 * Math.PI * (index + 0.12 * Math.sin(5 * index + x))) / count;
    const reach = radius * (1 + 0.06 * Math.cos(7 * index + y));
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  });
}

export const TWO_RINGS = [...ringOfPoints(14, [34, 56], 24), ...ringOfPoints(8, [79, 24], 11)];

/** Where a cloud's first two coordinates are drawn on a surface. Both axes have one scale, and y runs up. */
export interface Sheet {
  width: number;
  height: number;
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
}

/** In the surface's own units, which the sizes of marks are given in. */
const SHEET_WIDTH = 480;
/** Of a cloud's longer side, around it. */
const MARGIN = 0.15;

export function sheetOver([left, right]: [number, number], [bottom, top]: [number, number]): Sheet {
  const [width, height] = [SHEET_WIDTH, Math.round((SHEET_WIDTH * (top - bottom)) / (right - left))];
  return {
    width,
    height,
    x: scaleLinear([left, right], [0, width]),
    y: scaleLinear([bottom, top], [height, 0]),
  };
}

/** A square about the points. */
export function sheetAround(points: PointCloud): Sheet {
  const [[left = 0, right = 0], [bottom = 0, top = 0]] = [
    extent(points, ([x = 0]) => x),
    extent(points, ([, y = 0]) => y),
  ];
  const half = (0.5 + MARGIN) * (Math.max(right - left, top - bottom) || 1);
  const about = (middle: number): [number, number] => [middle - half, middle + half];
  return sheetOver(about((left + right) / 2), about((bottom + top) / 2));
}

export const placeOn = (sheet: Sheet, [x = 0, y = 0]: readonly number[] = []): Point => ({
  x: sheet.x(x),
  y: sheet.y(y),
});

/** A vertex, an edge or a triangle as part of a path. All triangles turn one way, so that a fill is their union. */
export function simplexPath(places: readonly Point[], vertices: readonly number[]): string {
  const corners = vertices.flatMap((vertex) => places[vertex] ?? []);
  const [a, b, c] = corners;
  if (a && b && c && (b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x)) corners.reverse();
  return `M${corners.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}${b && !c ? "" : "z"}`;
}
