import { useLayoutEffect, useState } from "preact/hooks";
import type { DiagramOptions, Persistence, Point } from "topoprint";
import { clamp } from "../plots/geometry";
import { useLiveTask } from "../state/task";
import { engine } from "../worker/pool";
import { type Controls, type Explorer, type PairId, pairOf, useAnalysis, useLinks } from "./explorer";
import { hasReached, isAlive } from "./levels";
import type { Picture } from "./picture";
import type { LabTasks } from "./tasks";

/** `values` are what was filtered: the picture, or its distances. */
type PictureAnalysis = ReturnType<LabTasks["analyse"]> & { values: Picture };

export interface PictureExplorer extends Explorer<PictureAnalysis> {
  picture: Picture;
  /** The slice of a stack that is shown. */
  slice: number;
  setSlice(slice: number): void;
  /** The selected piece, or the hole that the selected loop surrounds, as it is drawn. */
  region?: Picture;
  /** Selects the piece or hole that holds a pixel at the current level. A stack has no such thing. */
  selectAt?(pixel: Point): void;
}

/** Where a distance filtration starts, as a share of its stops. */
const FIRST_DISTANCE = 0.2;

/** Where a pair is born, and where it dies if it does. */
export function placesOf(analysis: PictureAnalysis, pair: PairId) {
  const { width, height } = analysis.values;
  const { birthPixel, deathPixel } = analysis.diagrams[pair.dimension] ?? {};
  const placeOf = (pixel = 0) => ({
    x: pixel % width,
    y: Math.floor(pixel / width) % height,
    z: Math.floor(pixel / (width * height)),
  });
  const dies = Number.isFinite(pairOf(analysis, pair).death);
  return {
    birth: placeOf(birthPixel?.[pair.index]),
    death: dies ? placeOf(deathPixel?.[pair.index]) : undefined,
  };
}

/** A photograph has millions of pairs, which are not worth posting to a worker for each move of the slider. */
function onlyPair(persistence: Persistence, { dimension, index }: PairId): Persistence {
  const { birth, death, birthPixel, deathPixel } = persistence.diagrams[dimension] ?? persistence.h0;
  const one = {
    birth: birth.slice(index, index + 1),
    death: death.slice(index, index + 1),
    birthPixel: birthPixel.slice(index, index + 1),
    deathPixel: deathPixel.slice(index, index + 1),
  };
  return { ...persistence, h0: one, h1: one, diagrams: [one, one] };
}

/** A living pair is lit as it is now, and any other as it was at its largest. */
function useRegion(links: Explorer<PictureAnalysis> | undefined): Picture | undefined {
  const { analysis, selection, level = 0 } = links ?? {};
  const ends = analysis && selection && pairOf(analysis, selection);
  const now = ends && isAlive(analysis.stops, level, ends) ? level : undefined;
  const { value } = useLiveTask(() => {
    if (!ends || (analysis.values.depth ?? 1) > 1) return undefined;
    if (now === undefined && !Number.isFinite(ends.death)) return undefined;
    const dimension = selection.dimension === 0 ? 0 : 1;
    return engine
      .drawnRegion(analysis.values, onlyPair(analysis.persistence, selection), dimension, 0, now)
      .then((region) => ({ selection, region }));
  }, [selection, now]);
  return value?.selection === selection ? value?.region : undefined;
}

/** The linked views' state for a picture or a stack. */
export function usePictureExplorer(
  picture: Picture | undefined,
  options: DiagramOptions,
  controls: Controls,
) {
  const {
    value: analysis,
    error,
    outdated,
  } = useAnalysis<PictureAnalysis>(
    (minPersistence, known) =>
      picture &&
      engine
        .analyse(picture, options, minPersistence, known)
        .then((found) => ({ ...found, values: found.distances ?? picture })),
    [picture, JSON.stringify(options)],
    controls,
  );
  const depth = picture?.depth ?? 1;
  const level =
    controls.level ??
    (analysis?.distances ? Math.max(FIRST_DISTANCE * analysis.stops.high, 0) : analysis?.otsu);
  const links = useLinks(
    analysis,
    { ...controls, level },
    {
      unit: analysis?.distances ? "px" : "grey value",
      counted: depth > 1 ? ["Pieces", "Loops", "Voids"] : ["Pieces", "Holes"],
    },
  );
  const region = useRegion(links);
  const [slice, setSlice] = useState<number>();
  useLayoutEffect(() => {
    if (links?.selection) setSlice(placesOf(links.analysis, links.selection).birth.z);
  }, [links?.selection]);
  if (!picture || !links) return { error };

  const selectAt = async (pixel: Point) => {
    const { stops, values, persistence } = links.analysis;
    const inside = hasReached(stops, links.level, values.data[pixel.y * values.width + pixel.x] ?? 0);
    const dimension = inside ? 0 : 1;
    const index = await engine.pairAt(values, persistence, dimension, links.level, pixel);
    links.select(index === undefined ? undefined : { dimension, index });
  };
  const explorer: PictureExplorer = {
    ...{ ...links, picture, region, setSlice },
    slice: clamp(slice ?? depth >> 1, 0, depth - 1),
    selectAt: depth > 1 ? undefined : selectAt,
  };
  return { explorer, error, outdated };
}
