import { leastIndex, range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import type { Grid } from "topoprint";

const SIDE = 48;
const PAPER = 250;
/** Of each kind: this many are labelled, and as many are guessed. */
export const EACH = 6;

interface Ring {
  x: number;
  y: number;
  radius: number;
  /** The greys of the ring and of its inside, which are its loop's birth and death. */
  life: [number, number];
}

/** `vary(n)` is a number within n of 0. Both kinds get the same ones, so they differ in one thing alone. */
type Scene = (kind: 0 | 1, vary: (by: number) => number) => Ring[];

function ring(
  vary: (by: number) => number,
  x: number,
  y: number,
  radius: number,
  [birth, death] = [50, 210],
): Ring {
  return {
    x: x + vary(2),
    y: y + vary(2),
    radius: radius + vary(1),
    life: [birth + vary(10), death + vary(10)],
  };
}

export const SETS = {
  count: {
    title: "One ring or two",
    kinds: ["One", "Two"],
    scene(kind, vary) {
      const y = 24 + vary(12);
      return [ring(vary, 12, y, 7), ring(vary, 36, 24 + vary(12), 7)].slice(0, kind + 1);
    },
  },
  size: {
    title: "Small or large",
    kinds: ["Small", "Large"],
    scene: (kind, vary) => [ring(vary, 24 + vary(7), 24 + vary(7), kind ? 12 : 7)],
  },
  side: {
    title: "Left or right",
    kinds: ["Left", "Right"],
    scene: (kind, vary) => [ring(vary, kind ? 35 : 13, 24 + vary(3), 8)],
  },
  pairing: {
    title: "Nested or staggered bars",
    kinds: ["Nested", "Staggered"],
    scene(kind, vary) {
      const [first, second] = [
        ring(vary, 12, 24 + vary(12), 7, [20, 230]),
        ring(vary, 36, 24 + vary(12), 7, [95, 160]),
      ];
      if (kind) [first.life[1], second.life[1]] = [second.life[1], first.life[1]];
      return [first, second];
    },
  },
} satisfies Record<string, { title: string; kinds: [string, string]; scene: Scene }>;

export type SetName = keyof typeof SETS;

function draw(rings: Ring[]): Grid<Uint8Array> {
  const data = Uint8Array.from({ length: SIDE * SIDE }, (_, index) => {
    for (const { x, y, radius, life } of rings) {
      const distance = Math.hypot((index % SIDE) - Math.round(x), Math.floor(index / SIDE) - Math.round(y));
      if (distance < radius + 1) return distance > radius - 2 ? life[0] : life[1];
    }
    return PAPER;
  });
  return { width: SIDE, height: SIDE, data };
}

/** The kinds take turns. The first half is labelled. */
export function picturesOf(name: SetName): Grid<Uint8Array>[] {
  const seeds = randomLcg(1);
  return range(2 * EACH).flatMap(() => {
    const seed = seeds();
    return ([0, 1] as const).map((kind) => {
      const random = randomLcg(seed);
      return draw(SETS[name].scene(kind, (by) => by * (2 * random() - 1)));
    });
  });
}

/** For each picture of the second half, the kind of the labelled one whose vector is nearest. */
export function guessesFrom(vectors: Float32Array[]): { kind: number; right: boolean }[] {
  return vectors.slice(2 * EACH).map((vector, index) => {
    const distances = vectors
      .slice(0, 2 * EACH)
      .map((known) => sum(known, (value, at) => (value - (vector[at] ?? 0)) ** 2));
    const kind = (leastIndex(distances) ?? 0) % 2;
    return { kind, right: kind === index % 2 };
  });
}
