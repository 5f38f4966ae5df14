import type { Grid, Method, Point, Template, Topoprint, Verdict, VortexPrint } from "topoprint";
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

export interface TracedPrint extends VortexPrint {
  template: Template;
  /** Which of the template's it is. */
  capture: number;
  window: PrintWindow;
  /** If it is a photo. Places are then those of the `flattened` print. */
  photo?: { outline: Point[]; flattened: Grid; mirrored: boolean };
}

export interface MethodVerdict {
  method: Method;
  verdict: Verdict;
}

/** In cells of the print's grids, on each side of the finger. */
const MARGIN = 4;

/** The part of an image that holds the finger, without the rest of its page or card. */
function boxAround({ phase, placement: { origin, step } }: VortexPrint, grid: Grid) {
  function along(start: number, cells: number, side: number) {
    const from = Math.max(0, Math.floor(start - step * MARGIN));
    return [from, Math.min(side, Math.ceil(start + step * (cells + MARGIN))) - from] as const;
  }
  const [x, width] = along(origin.x, phase.width, grid.width);
  const [y, height] = along(origin.y, phase.height, grid.height);
  return { corner: { x, y }, width, height };
}

export function verifyTasks(library: Topoprint) {
  function windowOf(print: VortexPrint, grid: Grid): PrintWindow {
    const { corner, width, height } = boxAround(print, grid);
    return { corner, width, height, picture: previewOf(library, crop(grid, corner, width, height)) };
  }

  function flatten(grid: Grid, mirrored: boolean): TracedPrint["photo"] {
    const stages = library.photoStages(grid, { mirrored });
    return stages ? { outline: stages.outline, flattened: stages.flattened, mirrored } : undefined;
  }

  return {
    tracePrint(grid: Grid, template: Template, capture: number): TracedPrint {
      const { kind, mirrored = false } = library.captures(template)[capture] ?? {};
      const photo = kind === "photo" ? flatten(grid, mirrored) : undefined;
      const print = library.vortexPrint(template, { capture });
      return { ...print, template, capture, photo, window: windowOf(print, photo?.flattened ?? grid) };
    },

    explainMatch(a: TracedPrint, b: TracedPrint) {
      const match = library.matchVortices(a.template, b.template, {
        captureA: a.capture,
        captureB: b.capture,
      });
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
