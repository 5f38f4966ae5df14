import type { Source } from "../worker/pictures";

export type Side = "a" | "b";
export const SIDES = ["a", "b"] as const;
export const otherSide = (side: Side): Side => (side === "a" ? "b" : "a");

/** An image to compare, and its resolution if the user gave one. */
export interface Entry {
  source: Source;
  dpi?: number;
}

/** How a benchmark scored a pair. Under the folds protocol, it `refitted` the methods that learn. */
export interface Origin {
  method: string;
  score: number;
  refitted: boolean;
}

export type Pair = Partial<Record<Side, Entry>> & { origin?: Origin };

/** Whether it is the user's, and not a sample. */
export const isOwn = (entry: Entry | undefined) =>
  entry !== undefined && ("file" in entry.source || "frame" in entry.source);

/**
 * One new image goes to the side named, and two fill both. What is left of a sample goes, since nobody means to
 * compare their own finger with it.
 */
export function withSources(pair: Pair, side: Side, [first, second]: Source[]): Pair {
  if (!first) return pair;
  if (second) return { a: { source: first }, b: { source: second } };
  const other = otherSide(side);
  return { [side]: { source: first }, [other]: isOwn(pair[other]) ? pair[other] : undefined };
}

/** The first side that holds none of the user's images. */
export const freeSide = (pair: Pair) => SIDES.find((side) => !isOwn(pair[side]));

/** The name of the sample that a pair still holds, if it holds one. */
export function sampleIn<Name extends string>(pair: Pair, samples: Record<Name, Pair>): Name | undefined {
  const names = Object.keys(samples) as Name[];
  return names.find((name) => SIDES.every((side) => samples[name][side]?.source === pair[side]?.source));
}
