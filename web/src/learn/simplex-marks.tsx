import type { Point } from "topoprint";

const LETTERS = "ABCDEF";

export const nameOf = (vertices: readonly number[]) => vertices.map((vertex) => LETTERS[vertex]).join("");
export const verticesOf = (name: string) => [...name].map((letter) => LETTERS.indexOf(letter));
export const sumText = (simplices: readonly number[][]) => simplices.map(nameOf).toSorted().join(" + ");

/** Lettered discs. Those not in the complex are hollow. */
export function VertexMarks({ places, isPresent }: { places: Point[]; isPresent(vertex: number): boolean }) {
  return (
    <>
      {places.map(({ x, y }, vertex) => (
        <g
          key={vertex}
          class={isPresent(vertex) ? "vertex" : "vertex hollow"}
          transform={`translate(${x} ${y})`}
        >
          <circle r={16} />
          <text>{nameOf([vertex])}</text>
        </g>
      ))}
    </>
  );
}
