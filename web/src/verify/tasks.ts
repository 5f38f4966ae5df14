import type { Capture, Grid, Method, Point, Template, Topoprint, Verdict, VortexStages } from "topoprint";
import { crop } from "../plots/crop";
import { previewOf } from "../worker/pictures";
import { paintAlignment } from "./alignment";

/** The part of an image that the matcher worked on. Its `picture` may be a smaller copy. */
export interface PrintWindow {
  corner: Point;
  width: number;
  height: number;
  picture: Grid;
}

export interface TracedPrint extends VortexStages {
  window: PrintWindow;
}

export interface MethodVerdict {
  method: Method;
  verdict: Verdict;
}

export function verifyTasks(library: Topoprint) {
  function withWindow(stages: VortexStages, grid: Grid): TracedPrint {
    const { origin, step } = stages.placement;
    const corner = { x: Math.max(0, Math.floor(origin.x)), y: Math.max(0, Math.floor(origin.y)) };
    const width = Math.min(grid.width - corner.x, Math.ceil(stages.mask.width * step));
    const height = Math.min(grid.height - corner.y, Math.ceil(stages.mask.height * step));
    const picture = previewOf(library, crop(grid, corner, width, height));
    return { ...stages, window: { corner, width, height, picture } };
  }

  return {
    tracePrint(grid: Grid, capture: Capture, isAlone: boolean, dpi?: number): TracedPrint {
      const print = isAlone ? grid : crop(grid, capture.corner, capture.width, capture.height);
      return withWindow(library.vortexStages(print, { dpi }), print);
    },

    /** The paper's stages to draw, and the template that the tool would make for every method. */
    tracePaper(grid: Grid, dpi: { given: number | undefined; measured: number }) {
      const template = library.extract(grid, { methods: ["vortex", "paper"], dpi: dpi.given });
      return { template, stages: library.paperStages(grid, { dpi: dpi.measured }) };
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
