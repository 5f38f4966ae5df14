import type { Complex } from "topoprint";
import { keyOf } from "../state/route";
import type { Source } from "../worker/pictures";
import { TWO_RINGS } from "./clouds";
import type { Content } from "./tasks";
import { volumeOf } from "./volumes";

/** A recipe, a file, or something that the page makes itself. */
export type Input = Source | { name: string; make(): Content };

export const SAMPLES = {
  rings: { name: "Three rings", shape: "rings" },
  basins: { name: "Four basins", shape: "basins" },
  ridges: { name: "A ridge ending and a fork", shape: "ridges" },
  print: {
    name: "Synthetic fingerprint",
    print: {
      identity: 3,
      pattern: "whorl",
      quality: 0.95,
      width: 170,
      height: 170,
      pose: { x: 0, y: 0, degrees: 0 },
    },
  },
  static: { name: "Static (200,000 bars)", shape: "static" },
  paint: { name: "Canvas to paint on", shape: "doodle" },
  ball: { name: "A hollow ball, in slices", make: () => ({ picture: volumeOf("ball") }) },
  points: { name: "Points to drag and add", make: () => ({ points: TWO_RINGS }) },
} satisfies Record<string, Input>;

export const FILTRATIONS = {
  gray: "Grey values",
  ridge: "Distance to dark pixels",
  valley: "Distance to light pixels",
  signed: "Signed distance",
};

export const DIRECTIONS = { sublevel: "Sublevel", superlevel: "Superlevel" };

export const COMPLEXES: Record<Complex, string> = {
  cubical: "Cubical (8 neighbours)",
  vertex: "Vertex (4 neighbours)",
  triangulated: "Triangulated",
};

export const VECTOR_KINDS = { pieces: "Pieces", loops: "Loops", voids: "Voids" };

function numberOf(text: string | null): number | undefined {
  return text && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** The settings in an address. Whatever is missing or not understood takes its default. */
export function readSettings(query: URLSearchParams) {
  return {
    sample: keyOf(SAMPLES, query.get("sample")) ?? "rings",
    filtration: keyOf(FILTRATIONS, query.get("filtration")) ?? "gray",
    direction: keyOf(DIRECTIONS, query.get("direction")) ?? "sublevel",
    complex: keyOf(COMPLEXES, query.get("complex")) ?? "cubical",
    vectors: keyOf(VECTOR_KINDS, query.get("vectors")) ?? "loops",
    /** Parts dark pixels from light ones, for the distance filtrations. */
    dark: numberOf(query.get("dark")),
    /** Of the threshold slider. */
    level: numberOf(query.get("level")),
    /** The minimum persistence. */
    min: Math.max(numberOf(query.get("min")) ?? 0, 0) || undefined,
  };
}

export type Settings = ReturnType<typeof readSettings>;

/** How a part of the Lab changes some of the settings. */
export type Adjust = (changes: Partial<Settings>) => void;
