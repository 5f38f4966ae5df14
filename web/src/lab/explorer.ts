import { useMemo, useState } from "preact/hooks";
import { BLUE, type Interval, ORANGE, PURPLE } from "../plots/colors";
import { clamp } from "../plots/geometry";
import { useLiveTask } from "../state/task";
import { indexNear, levelAt, type Stops, spanOf } from "./levels";
import type { Summary } from "./tasks";

const KINDS = [
  { noun: "Piece", name: "Pieces (H₀)", betti: "β₀", color: BLUE, shape: "circle", dashes: undefined },
  { noun: "Loop", name: "Loops (H₁)", betti: "β₁", color: ORANGE, shape: "diamond", dashes: "5 3" },
  { noun: "Void", name: "Voids (H₂)", betti: "β₂", color: PURPLE, shape: "square", dashes: "2 2" },
] as const;

/** The words and the look of a dimension. */
export const kindOf = (dimension: number) => KINDS[dimension] ?? KINDS[0];

export interface PairId {
  dimension: number;
  index: number;
}

export function pairOf({ diagrams }: Summary, { dimension, index }: PairId) {
  const bars = diagrams[dimension];
  return { birth: bars?.birth[index] ?? 0, death: bars?.death[index] ?? 0 };
}

/** How the screen names what is filtered. */
export interface Words {
  unit: string;
  /** What each Betti number counts. */
  counted: readonly string[];
}

/** What the linked views share. */
export interface Explorer<Analysis extends Summary = Summary> extends Words {
  /** While the input is being edited, it may be a move behind. */
  analysis: Analysis;
  level: number;
  /** Of `level`, in the analysis's curves. */
  levelIndex: number;
  setLevel(level: number): void;
  selection?: PairId;
  select(pair: PairId | undefined): void;
  /** What the axes show, from the first level to the last. Only the diagram has an axis of deaths. */
  view: { births: Interval; deaths: Interval };
  /** The lowest and the highest level that they show without zoom. */
  fitted: Interval;
  zoom: number;
  /** About the selected pair, or else the level. */
  setZoom(zoom: number): void;
}

export type Linked = { explorer: Explorer };

/** How the user, or a lesson, has set the views up. */
export interface Controls {
  /** Without one, a level at which there is something to see. */
  level: number | undefined;
  setLevel(level: number): void;
  minPersistence?: number;
  /** Fits the axes to the bars. Leave it off where bars are to be seen moving. */
  fit?: boolean;
}

/** Analyses again whenever an input changes. The minimum persistence alone leaves the stops as they are. */
export function useAnalysis<Analysis extends Summary>(
  start: (minPersistence: number, known?: Stops) => Promise<Analysis> | undefined,
  inputs: unknown[],
  { minPersistence = 0 }: Controls,
) {
  const known = useMemo<{ stops?: Stops }>(() => ({}), inputs);
  return useLiveTask(
    () =>
      start(minPersistence, known.stops)?.then((analysis) => {
        known.stops = analysis.stops;
        return analysis;
      }),
    [known, minPersistence],
  );
}

function zoomed([first, last]: Interval, zoom: number, centre: number): Interval {
  const share = clamp((centre - first) / (last - first) - 0.5 / zoom, 0, 1 - 1 / zoom);
  const start = first + share * (last - first);
  return [start, start + (last - first) / zoom];
}

/** The level, the selection and the zoom, on an analysis. */
export function useLinks<Analysis extends Summary>(
  analysis: Analysis | undefined,
  { level: chosen = 0, setLevel, fit }: Controls,
  words: Words,
): Explorer<Analysis> | undefined {
  // An index means nothing in another analysis, so a selection lapses with the one that it was made in.
  const [selected, setSelected] = useState<{ analysis: Analysis; pair: PairId }>();
  const [lens, setLens] = useState({ zoom: 1, birth: 0, death: 0 });
  if (!analysis) return undefined;

  const { stops } = analysis;
  const levelIndex = indexNear(stops, chosen);
  const level = levelAt(stops, levelIndex);
  const selection = selected?.analysis === analysis ? selected.pair : undefined;
  const fitted: Interval = fit ? stops.events : [stops.low, stops.high];
  const span = spanOf(stops, fitted);
  return {
    ...{ ...words, analysis, level, levelIndex, setLevel, selection, fitted },
    select: (pair) => setSelected(pair && { analysis, pair }),
    view: { births: zoomed(span, lens.zoom, lens.birth), deaths: zoomed(span, lens.zoom, lens.death) },
    zoom: lens.zoom,
    setZoom: (zoom) =>
      setLens({ zoom, ...(selection ? pairOf(analysis, selection) : { birth: level, death: level }) }),
  };
}

/** The horizontal axis of every plot against the level. */
export const levelAxis = ({ unit, view }: Explorer) => ({
  label: `Threshold (${unit})`,
  domain: view.births,
});
