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
  /** If it is a photo. The stages are then those of the `flattened` print. */
  photo?: { outline: Point[]; flattened: Grid; mirrored: boolean };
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
    tracePrint(grid: Grid, captures: Capture[], finger: number, dpi?: number): TracedPrint {
      const { kind, mirrored = false } = captures[finger] ?? {};
      const photo = kind === "photo" && library.photoStages(grid, { mirrored });
      if (photo) {
        const { outline, flattened, photoX, photoY, ...stages } = photo;
        return { ...withWindow(stages, flattened), photo: { outline, flattened, mirrored } };
      }
      return withWindow(library.vortexStages(grid, { dpi, finger }), grid);
    },

    /** The paper's stages to draw, and the template that the tool would make for every method. */
    tracePaper(grid: Grid, { photo, dpi: measured }: Pick<TracedPrint, "photo" | "dpi">, dpi?: number) {
      const template = library.extract(grid, { methods: ["vortex", "paper"], dpi });
      // The paper knows nothing of mirrors, so it describes a photo's first capture.
      const flattened = photo?.mirrored ? library.photoStages(grid)?.flattened : photo?.flattened;
      return { template, stages: library.paperStages(flattened ?? grid, { dpi: measured }) };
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
