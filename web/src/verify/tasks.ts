import { extent, range } from "d3-array";
import type { Capture, Grid, Method, Point, Template, Topoprint, Verdict, VortexStages } from "topoprint";
import { crop } from "../plots/crop";
import { previewOf } from "../worker/pictures";
import { paintAlignment } from "./alignment";

/** The part of an image that holds the finger. Its `picture` may be a smaller copy. */
interface PrintWindow {
  corner: Point;
  width: number;
  height: number;
  picture: Grid;
}

export interface TracedPrint extends VortexStages {
  window: PrintWindow;
  /** If it is a photo. The stages are then those of the `flattened` print. */
  photo?: { outline: Point[]; flattened: Grid; mirrored: boolean };
}

export interface MethodVerdict {
  method: Method;
  verdict: Verdict;
}

/** Of the mask's cells, on each side of the finger. */
const MARGIN = 4;

/** The part of an image that holds the finger, without the rest of its page or card. */
function boxAround({ mask, placement: { origin, step } }: VortexStages, grid: Grid) {
  const cells = range(mask.data.length).filter((cell) => mask.data[cell]);
  function along(start: number, side: number, placeOf: (cell: number) => number) {
    const [first = 0, last = 0] = extent(cells, placeOf);
    const from = Math.max(0, Math.floor(start + step * (first - MARGIN)));
    return [from, Math.min(side, Math.ceil(start + step * (last + MARGIN))) - from] as const;
  }
  const [x, width] = along(origin.x, grid.width, (cell) => cell % mask.width);
  const [y, height] = along(origin.y, grid.height, (cell) => Math.floor(cell / mask.width));
  return { corner: { x, y }, width, height };
}

export function verifyTasks(library: Topoprint) {
  function withWindow(stages: VortexStages, grid: Grid): TracedPrint {
    const { corner, width, height } = boxAround(stages, grid);
    const picture = previewOf(library, crop(grid, corner, width, height));
    return { ...stages, window: { corner, width, height, picture } };
  }

  return {
    tracePrint(grid: Grid, captures: Capture[], finger: number, dpi?: number): TracedPrint {
      const { kind, mirrored = false } = captures[finger] ?? {};
      const photo = kind === "photo" && library.photoStages(grid, { mirrored });
      if (photo) {
        const { outline, flattened, photoX, photoY, ...stages } = photo;
        return { ...withWindow(stages, flattened), photo: { outline, flattened, mirrored } };
      }
      return withWindow(library.vortexStages(grid, { dpi, finger }), grid);
    },

    explainMatch(a: TracedPrint, b: TracedPrint) {
      const match = library.matchVortices(a.features, b.features);
      return {
        pose: match.pose,
        pairs: match.pairs,
        pictures: match.aligned ? paintAlignment(a, b, match) : undefined,
      };
    },

    /** Every method that is neither an ablation nor a control. */
    scoreMethods: (a: Template, b: Template): MethodVerdict[] =>
      library
        .methods()
        .filter(({ group }) => group === "standard" || group === "paper")
        .map((method) => ({ method, verdict: library.verify(a, b, { method: method.name }) })),
  };
}
