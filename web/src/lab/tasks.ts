import { quickselect, range } from "d3-array";
import type { Bars, DiagramOptions, Levels, Persistence, PointCloud, Topoprint } from "topoprint";
import { readSource, type Source } from "../worker/pictures";
import { readTable } from "../worker/tables";
import { eventsOf, roundLevels, type Stops, sampledLevels } from "./levels";
import { drawnSlice, halved, holdsFloats, type Picture } from "./picture";

/** A barcode shows `all` the bars of a dimension up to this many, and otherwise the `longest`. */
const LISTED_PAIRS = { all: 200, longest: 40 };
/** The largest picture that is analysed at its own size. */
const FULL_SIZE_PIXELS = 16 << 20;
/** What a browser can redraw on every frame: the shortest edges, and the triangles of a small cloud. */
const DRAWN = { edges: 2000, pointsWithTriangles: 32 };

/** The indices of the longest-lived pairs, longest first. */
function longestOf({ birth, death }: Bars): number[] {
  const count = birth.length <= LISTED_PAIRS.all ? birth.length : LISTED_PAIRS.longest;
  const lifetimes = new Float64Array(birth).map((born, index) => Math.abs((death[index] ?? 0) - born));
  const shortest = quickselect(lifetimes.slice(), birth.length - count)[birth.length - count] ?? 0;
  const lifetime = (index: number) => lifetimes[index] ?? 0;
  const candidates = range(birth.length).filter((index) => lifetime(index) >= shortest);
  return candidates.sort((first, second) => lifetime(second) - lifetime(first)).slice(0, count);
}

/** What the plots need of the diagrams, which are listed by dimension. */
function summarise<Diagram extends Bars>(library: Topoprint, diagrams: Diagram[], stops: Stops) {
  const rounded = (values: Bars["birth"]) => (stops.single ? new Float32Array(values) : values);
  const betti = diagrams.map(({ birth, death }) =>
    library.bettiCurve({ birth: rounded(birth), death: rounded(death) }, sampledLevels(stops)),
  );
  return { diagrams, stops, betti, longest: diagrams.map(longestOf) };
}

export type Summary = ReturnType<typeof summarise<Bars>>;

/** Otsu's threshold of the finite values, whatever their type and shape. */
function otsuOf(library: Topoprint, { data }: Picture): number {
  const values =
    data instanceof Uint8Array || data instanceof Uint16Array
      ? data
      : new Float32Array(data).filter(Number.isFinite);
  return values.length > 0 ? library.otsuThreshold({ width: values.length, height: 1, data: values }) : 0;
}

/** Greys have their whole range, and every one of 8 bits. Distances stop where nothing more happens. */
function pictureStops(picture: Picture, persistence: Persistence, isGray: boolean): Stops {
  const all =
    picture.data instanceof Uint8Array ? ([0, 255] as const) : ([persistence.low, persistence.high] as const);
  const events = eventsOf(persistence.diagrams, all);
  const levels = roundLevels(isGray ? all : events, holdsFloats(picture) ? 0 : 1);
  return {
    ...levels,
    descending: persistence.superlevel,
    single: persistence.h0.birth instanceof Float32Array,
    events: events[1] > events[0] ? events : [levels.low, levels.high],
  };
}

function cloudStops(diagrams: Bars[]): Stops {
  const [, last] = eventsOf(diagrams, [0, Infinity]);
  const levels = roundLevels([0, Number.isFinite(last) ? last : 1]);
  return { ...levels, descending: false, single: true, events: [0, levels.high] };
}

/** What the Lab can show. `fullSize` is there if the picture had to be made smaller. */
export type Content =
  | { picture: Picture; fullSize?: { width: number; height: number } }
  | { points: PointCloud; columns?: string[] };

export const labTasks = (library: Topoprint) => ({
  async openArray(source: Source): Promise<Content> {
    const { width, height, depth, data } = library.decodeArray(await readSource(library, source));
    const isBig = data instanceof BigInt64Array || data instanceof BigUint64Array;
    const picture = { width, height, depth, data: isBig ? Float64Array.from<bigint>(data, Number) : data };
    if (depth > 1 || width * height <= FULL_SIZE_PIXELS) return { picture };
    return { picture: halved(picture), fullSize: { width, height } };
  },

  openTable: async (file: File): Promise<Content> => library.readPoints(await readTable(library, file)),

  /** `known` are the stops of the same picture and options, which the minimum persistence must not move. */
  analyse(picture: Picture, options: DiagramOptions, minPersistence: number, known?: Stops) {
    const { filtration = "gray", complex, superlevel, threshold } = options;
    const distances =
      filtration === "gray" ? undefined : (library.filtration(picture, { filtration, threshold }) as Picture);
    const values = distances ?? picture;
    const diagram = (minPersistence = 0) => library.diagram(values, { complex, superlevel, minPersistence });
    const persistence = diagram(minPersistence);
    const stops = known ?? pictureStops(values, minPersistence > 0 ? diagram() : persistence, !distances);
    return {
      ...summarise(library, persistence.diagrams, stops),
      otsu: otsuOf(library, picture),
      distances,
      persistence,
      euler: library.eulerCurve(persistence, sampledLevels(stops)),
    };
  },

  /** At the size at which it is drawn. */
  drawnRegion: (...args: Parameters<Topoprint["pairRegion"]>) => drawnSlice(library.pairRegion(...args)),

  analyseCloud(points: PointCloud, minPersistence: number, known?: Stops) {
    const diagrams = library.ripsPersistence(points, { minPersistence });
    const stops = known ?? cloudStops(minPersistence > 0 ? library.ripsPersistence(points) : diagrams);
    const maxDimension = points.length <= DRAWN.pointsWithTriangles ? 1 : 0;
    const complex = library.ripsComplex(points, { maxDimension, maxDistance: stops.high });
    const [edges = [], triangles = []] = [2, 3].map((size) =>
      complex.filter(({ vertices }) => vertices.length === size),
    );
    return {
      ...summarise(library, diagrams, stops),
      edges: edges.slice(0, DRAWN.edges),
      triangles,
      isDrawnWhole: maxDimension === 1,
    };
  },

  /** `blur` is the persistence image's σ, as a share of the range of levels. */
  vectorise(bars: Bars, levels: Levels, { blur, bins, depth }: Record<"blur" | "bins" | "depth", number>) {
    const { low, high } = levels;
    const extent = { birthLow: low, birthHigh: high, maxPersistence: high - low };
    return {
      image: library.persistenceImage(bars, { ...extent, sigma: blur * (high - low), bins }),
      landscape: library.landscape(bars, levels, depth),
    };
  },
});

export type LabTasks = ReturnType<typeof labTasks>;
