import { mean, sort } from "d3-array";
import { useState } from "preact/hooks";
import type { Point } from "topoprint";
import { simplexPath } from "../../lab/clouds";
import { EditButtons, useEdits } from "../../lab/edits";
import { ORANGE } from "../../plots/colors";
import { distanceToSegment, nearestIndex } from "../../plots/geometry";
import { Surface } from "../../plots/Surface";
import { useLiveTask } from "../../state/task";
import { Select } from "../../ui/controls";
import { count } from "../../ui/format";
import { Readout, Readouts, Working } from "../../ui/text";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";
import { nameOf, sumText, VertexMarks, verticesOf } from "../simplex-marks";
import type { Homology } from "../tasks";

const PLACES = [
  [200, 30],
  [112, 170],
  [288, 170],
  [24, 310],
  [200, 310],
  [376, 310],
].map(([x = 0, y = 0]) => ({ x, y }));
const TRIANGLES = ["ABC", "BDE", "BCE", "CEF"];
const POSSIBLE = [...TRIANGLES, ..."AB AC BC BD BE CE CF DE EF A B C D E F".split(" ")];
const FIRST = "ABC BD BE CE DE F".split(" ");
/** How near a click must be to a vertex, to an edge and to a triangle's centre, in the picture's units. */
const REACH = [24, 16];
const TRIANGLE_REACH = 90;

/** A vertex or an edge if one is near, and otherwise the triangle that the place is in. */
function simplexAt(place: Point): string | undefined {
  const cornersOf = (name: string) => verticesOf(name).flatMap((vertex) => PLACES[vertex] ?? []);
  const near = POSSIBLE.findLast((name) => {
    const [from = place, to = from] = cornersOf(name);
    return distanceToSegment(place.x, place.y, from, to) < (REACH[name.length - 1] ?? 0);
  });
  const centres = TRIANGLES.map(cornersOf).map((corners) => ({
    x: mean(corners, ({ x }) => x) ?? 0,
    y: mean(corners, ({ y }) => y) ?? 0,
  }));
  return near ?? TRIANGLES[nearestIndex(centres, place, TRIANGLE_REACH)];
}

const isFaceOf = (face: string, name: string) => [...face].every((letter) => name.includes(letter));

function BoundaryTable({
  homology: { complex, matrix, ranks },
  dimension,
}: {
  homology: Homology;
  dimension: 1 | 2;
}) {
  const [rows = [], columns = []] = [dimension, dimension + 1].map((size) =>
    complex.flatMap(({ vertices }, place) =>
      vertices.length === size ? [{ place, name: nameOf(vertices) }] : [],
    ),
  );
  const symbol = ["∂₁", "∂₂"][dimension - 1];
  return (
    <table class="boundary">
      <caption>
        {["Edges to vertices", "Triangles to edges"][dimension - 1]}: rank {ranks[dimension]}
      </caption>
      <thead>
        <tr>
          <th scope="col">{symbol}</th>
          {columns.map(({ name }) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.name}>
            <th scope="row">{row.name}</th>
            {columns.map(({ name, place }) => {
              const isFace = matrix[place]?.includes(row.place);
              return (
                <td key={name} class={isFace ? "one" : undefined}>
                  {isFace ? 1 : 0}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Widget() {
  const edits = useEdits<string[]>();
  const chosen = edits.current ?? FIRST;
  const [wanted, setWanted] = useState("");
  const { value: homology, error } = useLiveTask(
    () => engine.homology(chosen.map((name) => ({ vertices: verticesOf(name) }))),
    [chosen],
  );
  if (!homology) return <Working error={error} />;

  const present = POSSIBLE.filter((face) => chosen.some((name) => isFaceOf(face, name)));
  function toggle(name: string | undefined) {
    if (!name) return;
    const without = present.filter((other) => !isFaceOf(name, other));
    edits.change(() => (present.includes(name) ? without : [...present, name]));
  }
  const cycles = [
    ...sort(homology.loops, ({ length }) => length).map((edges) => ({
      edges,
      text: `${sumText(edges)}, around a hole`,
    })),
    ...homology.boundaries.map((edges) => ({ edges, text: `${sumText(edges)}, a boundary` })),
  ];
  const lit = cycles.find(({ edges }) => sumText(edges) === wanted) ?? cycles[0];
  const path = (size: number, isPresent: boolean) =>
    POSSIBLE.filter((name) => name.length === size && present.includes(name) === isPresent)
      .map((name) => simplexPath(PLACES, verticesOf(name)))
      .join("");

  return (
    <>
      <div class="beside">
        <div class="stack">
          <EditButtons edits={edits} blank={() => []} />
          <Surface
            width={400}
            height={340}
            label={`A complex to build. It has ${present.join(", ") || "nothing"}.`}
            backdrop={null}
            onPick={(place) => toggle(simplexAt(place))}
          >
            <g class="complex">
              <path class="triangles" d={path(3, true)} />
              <path class="absent" d={path(2, false)} />
              <path class="edges thick" d={path(2, true)} />
              <path
                class="lit"
                stroke={ORANGE}
                d={lit?.edges.map((edge) => simplexPath(PLACES, edge)).join("")}
              />
            </g>
            <VertexMarks places={PLACES} isPresent={(vertex) => present.includes(nameOf([vertex]))} />
          </Surface>
          <Select<string>
            label="Light a cycle"
            value={lit ? sumText(lit.edges) : ""}
            options={
              lit
                ? Object.fromEntries(cycles.map(({ edges, text }) => [sumText(edges), text]))
                : { "": "There is none" }
            }
            onChange={setWanted}
          />
        </div>
        <div class="stack">
          <BoundaryTable homology={homology} dimension={1} />
          <BoundaryTable homology={homology} dimension={2} />
        </div>
      </div>
      <Readouts>
        <Readout name="Independent cycles" value={cycles.length} as={count} />
        <Readout name="Boundaries among them" value={homology.boundaries.length} as={count} />
        <Readout name="Holes, β₁" value={homology.loops.length} as={count} />
        <Readout name="Pieces, β₀" value={homology.pieces} as={count} />
      </Readouts>
    </>
  );
}

export const simplices: Lesson = {
  title: "Simplices and boundaries",
  text: (
    <>
      <p>
        How can a computer find a hole? Build the shape from <dfn>simplices</dfn>: vertices, edges and filled
        triangles. In a <dfn>complex</dfn>, each comes with its <dfn>faces</dfn>: a triangle with its edges,
        and an edge with its ends. Click to add or remove a simplex.
      </p>
      <p>
        A <dfn>chain</dfn> is a sum of simplices, counted so that 1 + 1 = 0. The <dfn>boundary</dfn> ∂ of an
        edge is its two ends, and of a triangle its three edges: each is a column of a{" "}
        <dfn>boundary matrix</dfn>. A chain whose boundary is 0 is a <dfn>cycle</dfn>. In AB + BC + AC, every
        end comes twice and cancels.
      </p>
      <p>
        Every boundary is a cycle, but a cycle around a hole is the boundary of nothing. So count the cycles,
        and take away the boundaries. Count only <dfn>independent</dfn> ones, of which none is a sum of the
        others. The <dfn>rank</dfn> of a matrix is its number of independent columns, and it gives both
        counts.
      </p>
      <p class="formula">
        β₁ = (edges − rank ∂₁) − rank ∂₂
        <br />
        β₀ = vertices − rank ∂₁
      </p>
    </>
  ),
  formal:
    "The chains of dimension k form a vector space over Z/2. Each ∂ is linear, and ∂∂ = 0. The homology H₁ is the quotient ker ∂₁ / im ∂₂, and β₁ is its dimension. So two cycles count as one when their sum is a boundary.",
  Widget,
  challenge: {
    prompt: "In the complex as it began, fill the empty triangle BDE. Why does β₁ fall?",
    answers: [
      { text: "There is one cycle fewer", reply: "BD + BE + DE is still there, and its ends still cancel." },
      {
        text: "One more cycle is a boundary",
        right: true,
        reply:
          "∂₂ gains a column, and its rank rises. Every new simplex does one of two things: it makes a new cycle, or it turns a cycle into a boundary. Those are births and deaths.",
      },
      {
        text: "The rank of ∂₁ rises",
        reply: "No edge was added, so ∂₁ is as it was. Watch the other matrix.",
      },
    ],
  },
};
