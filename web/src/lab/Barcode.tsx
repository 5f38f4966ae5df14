import { least, sum } from "d3-array";
import type { Point } from "topoprint";
import type { Frame } from "../plots/frame";
import { clamp } from "../plots/geometry";
import { Legend } from "../plots/legends";
import { Marker, Plot } from "../plots/Plot";
import { count } from "../ui/format";
import { Figure } from "../ui/text";
import { type Explorer, kindOf, type Linked, levelAxis, type PairId, pairOf } from "./explorer";
import { isAlive } from "./levels";
import type { Summary } from "./tasks";

/** With fewer bars than this, the rest of the plot stays empty rather than the bars spreading out. */
const FEWEST_ROWS = 8;
/** How far above or below a bar a tap may land, in em. */
const FINGER = 0.6;

/** The longest pairs of each dimension, and the selected one however short it is. */
export function listedPairs({ analysis, selection }: Explorer): PairId[] {
  return analysis.longest.flatMap((longest, dimension) => {
    const extra = selection?.dimension === dimension ? [selection.index] : [];
    return [...new Set([...longest, ...extra])].map((index) => ({ dimension, index }));
  });
}

/** Each dimension's bars, named with their number. */
export const seriesOf = ({ diagrams }: Summary) =>
  diagrams.map((bars, dimension) => {
    const kind = kindOf(dimension);
    return { ...kind, name: `${kind.name}: ${count(bars.birth.length)}`, bars };
  });

/** An array may hold infinite values, which are there before any threshold. */
const startOf = (frame: Frame, birth: number) => (Number.isFinite(birth) ? frame.x(birth) : frame.left);

/** The outline of a bar. One that never dies ends in an arrow. */
export function barPath(
  frame: Frame,
  row: number,
  { birth, death }: { birth: number; death: number },
): string {
  const half = clamp(0.36 * (frame.y(1) - frame.y(0)), 0.3, 0.4 * frame.em);
  const tip = Number.isFinite(death) ? 0 : 0.8 * frame.em;
  const start = Math.min(startOf(frame, birth), tip ? frame.right - tip : Infinity);
  const end = tip ? frame.right - tip : Math.max(frame.x(death), start + 1.5);
  return `M${start} ${frame.y(row + 0.5) - half}H${end}l${tip} ${half}l${-tip} ${half}H${start}z`;
}

/** Two paths a dimension, the living bars and the rest, so that hundreds of bars cost a frame little. */
function Bars({
  explorer: { analysis, level, selection },
  frame,
  rows,
}: Linked & { frame: Frame; rows: PairId[] }) {
  const bars = rows.map((pair, row) => {
    const ends = pairOf(analysis, pair);
    return { ...pair, path: barPath(frame, row, ends), alive: isAlive(analysis.stops, level, ends) };
  });
  const selected = bars.find(
    ({ dimension, index }) => dimension === selection?.dimension && index === selection.index,
  );
  return (
    <>
      {analysis.diagrams.flatMap((_, dimension) =>
        [true, false].map((alive) => (
          <path
            key={`${dimension} ${alive}`}
            class="bars"
            d={bars
              .map((bar) => (bar.dimension === dimension && bar.alive === alive ? bar.path : ""))
              .join("")}
            fill={kindOf(dimension).color}
            fill-opacity={alive ? 1 : 0.5}
          />
        )),
      )}
      {selected && <path class="bar selected" d={selected.path} fill={kindOf(selected.dimension).color} />}
    </>
  );
}

/** The bar of the row that was clicked. Where rows are thinner than a finger, the nearest bar of those under it. */
function barAt(analysis: Summary, rows: PairId[], { x, y }: Point, frame: Frame): PairId | undefined {
  const reach = Math.max(FINGER * frame.em, (frame.y(1) - frame.y(0)) / 2);
  const bars = rows.map((pair, row) => {
    const { birth, death } = pairOf(analysis, pair);
    const end = Number.isFinite(death) ? frame.x(death) : frame.right;
    return { pair, across: x - clamp(x, startOf(frame, birth), end), down: y - frame.y(row + 0.5) };
  });
  const near = bars.filter(({ down }) => Math.abs(down) <= reach);
  return least(near, ({ across, down }) => Math.hypot(across, down))?.pair;
}

export function Barcode({ explorer }: Linked) {
  const { analysis, level, select } = explorer;
  const rows = listedPairs(explorer);
  const total = sum(analysis.diagrams, ({ birth }) => birth.length);
  return (
    <Figure title="Barcode">
      <Plot
        label="One bar for each pair, from its birth to its death"
        x={levelAxis(explorer)}
        y={{
          label: rows.length < total ? `${rows.length} of ${count(total)} bars` : "Longest first",
          domain: [Math.max(rows.length, FEWEST_ROWS) + 0.3, 0],
          kind: "none",
        }}
        clipped
        onPick={(place, frame) => select(barAt(analysis, rows, place, frame))}
      >
        {(frame) => (
          <>
            <Bars {...{ explorer, frame, rows }} />
            <Marker frame={frame} at={level} />
          </>
        )}
      </Plot>
      <Legend series={seriesOf(analysis)} />
    </Figure>
  );
}
