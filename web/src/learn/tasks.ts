import { randomLcg } from "d3-random";
import type { Bars, Grid, PointCloud, Topoprint } from "topoprint";

/** An arch, because its ridges never stand upright: its phase then keeps one sign throughout. */
const ARCH = { identity: 2, pattern: "arch", quality: 1, pose: { x: 0, y: 0, degrees: 0 } } as const;

/** The axes on which the last lesson's vectors are sampled: greys, and distances in pixels. */
const GREYS = { low: 0, high: 255, count: 52 };
const DISTANCES = { low: 0, high: 16, count: 33 };
const IMAGE = { birthLow: 0, birthHigh: 160, maxPersistence: 255, sigma: 20, bins: 10 };
const DARK = 128;

export const learnTasks = (library: Topoprint) => ({
  /** Moves each grey value by up to `noise`, and measures how far the diagrams move. */
  disturb(picture: Grid, noise: number, seed: number) {
    const random = randomLcg(seed);
    const noisy = {
      ...picture,
      data: Float32Array.from(picture.data, (value) => value + noise * (2 * random() - 1)),
    };
    const [before, after] = [library.diagram(picture), library.diagram(noisy)];
    const distance = Math.max(
      library.bottleneckDistance(before.h0, after.h0),
      library.bottleneckDistance(before.h1, after.h1),
    );
    return { noise, noisy, before: before.h1, after: after.h1, distance };
  },

  traceArch: () => library.vortexStages(library.synthesizePrint(ARCH)),

  /** Of the complex that some simplices span. `loops` and `boundaries` together are a basis of its cycles. */
  homology(simplices: { vertices: number[] }[]) {
    const complex = library.simplicialComplex(simplices);
    const matrix = library.boundaryMatrix(complex);
    const { reduced } = library.reduceColumns(matrix);
    const [pieces, loops] = library.simplicialPersistence(complex);
    const verticesAt = (place: number) => complex[place]?.vertices ?? [];
    const independent = (dimension: number) =>
      matrix.filter((_, place) => verticesAt(place).length === dimension + 1 && reduced[place]?.length);
    return {
      complex,
      matrix,
      ranks: [0, 1, 2].map((dimension) => independent(dimension).length),
      pieces: pieces?.birth.length ?? 0,
      loops: loops?.cycle ?? [],
      boundaries: independent(2).map((edges) => edges.map(verticesAt)),
    };
  },

  traceReduction(points: PointCloud) {
    const complex = library.ripsComplex(points);
    const matrix = library.boundaryMatrix(complex);
    return { complex, matrix, ...library.reduceColumns(matrix, { steps: true }) };
  },

  matchBothWays: (a: Bars, b: Bars) => ({
    bottleneck: library.matchDiagrams(a, b, { metric: "bottleneck" }),
    wasserstein: library.matchDiagrams(a, b, { metric: "wasserstein" }),
  }),

  /** Each picture's loops as a vector, in several ways. */
  describe: (pictures: Grid[]) =>
    pictures.map((picture) => {
      const { h1 } = library.diagram(picture);
      const grown = library.diagram(picture, { filtration: "ridge", threshold: DARK });
      return {
        betti: library.bettiCurve(h1, GREYS),
        image: library.persistenceImage(h1, IMAGE).data,
        landscape: library.landscape(h1, GREYS, 2).data,
        distances: library.landscape(grown.h1, DISTANCES, 2).data,
        pixels: Float32Array.from(picture.data),
      };
    }),
});

type LearnTasks = ReturnType<typeof learnTasks>;
export type Homology = ReturnType<LearnTasks["homology"]>;
export type Match = ReturnType<LearnTasks["matchBothWays"]>["bottleneck"];
