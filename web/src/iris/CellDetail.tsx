import { BLUE, FAINT_MASK, INK, ORANGE } from "../plots/colors";
import { GridImage } from "../plots/GridImage";
import { Legend } from "../plots/legends";
import { count } from "../ui/format";
import { Readout, Readouts } from "../ui/text";
import type { InspectedCell } from "./tasks";

const SIMPLICES = ["Pixels, s₀", "Edges, s₁", "Triangles, s₂", "Tetrahedra, s₃"];

const FILLS = [
  { name: "A triangle alone", color: ORANGE, shape: "square" },
  { name: "A tetrahedron, with its four triangles", color: BLUE, shape: "square" },
] as const;

function Complex({ pixels = [], complex = [] }: InspectedCell) {
  const [, edges = [], triangles = [], tetrahedra = []] = complex;
  const path = (simplices: number[][]) =>
    simplices
      .map((corners) => `M${corners.map((index) => `${pixels[index]?.x} ${pixels[index]?.y}`).join("L")}z`)
      .join("");
  // A tetrahedron is a full square of four pixels, listed row by row: its outline visits the last two in reverse.
  const squares = tetrahedra.map((corners) => [...corners.slice(0, 2), ...corners.slice(2).reverse()]);
  return (
    <>
      <path d={path(triangles)} fill={ORANGE} />
      <path d={path(squares)} fill={BLUE} />
      <path class="hairline" d={path(edges)} fill="none" stroke={INK} />
      {pixels.map(({ x, y }) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={0.13} fill={INK} />
      ))}
    </>
  );
}

function Sums({ simplices: [s0, s1, s2, s3], ranks, betti0, betti1, euler }: InspectedCell) {
  return (
    <ul class="sums">
      {ranks ? (
        <>
          <li>
            The boundary matrices B₁, B₂ and B₃ have ranks {ranks[0]}, {ranks[1]} and {ranks[2]}.
          </li>
          <li>
            β₀ = s₀ − rank B₁ = {s0} − {ranks[0]} = <strong>{betti0}</strong>
          </li>
          <li>
            β₁ = s₁ − rank B₁ − rank B₂ = {s1} − {ranks[0]} − {ranks[1]} = <strong>{betti1}</strong>
          </li>
        </>
      ) : (
        <li>
          This cell is too large for matrices, so its <strong>{betti0}</strong> pieces and{" "}
          <strong>{betti1}</strong> holes were counted directly. A finer grid shows the ranks.
        </li>
      )}
      <li>
        Euler check: {s0} − {s1} + {s2} − {s3} = <strong>{count(euler)}</strong>,<br />
        and β₀ − β₁ = <strong>{count(betti0 - betti1)}</strong> {euler === betti0 - betti1 ? "✓" : "✗"}
      </li>
    </ul>
  );
}

export function CellDetail({ cell }: { cell: InspectedCell }) {
  return (
    <section class="card stack cell-detail" aria-label="The chosen cell">
      <h3>
        Row {cell.row + 1}, column {cell.column + 1}
      </h3>
      <GridImage grid={cell.mask} ramp={FAINT_MASK} range={[0, 1]} blocky label="The simplices of the cell">
        <Complex {...cell} />
      </GridImage>
      <p class="note">
        Two dark pixels that touch, even at a corner, form an edge. Three that all touch form a triangle, and
        four a tetrahedron.
      </p>
      <Legend series={FILLS} />
      <Readouts>
        {SIMPLICES.map((name, dimension) => (
          <Readout key={name} name={name} value={cell.simplices[dimension]} as={count} />
        ))}
      </Readouts>
      <Sums {...cell} />
    </section>
  );
}
