import { range } from "d3-array";
import { useMemo, useState } from "preact/hooks";
import type { PointCloud } from "topoprint";
import { placeOn, sheetOver, simplexPath } from "../../lab/clouds";
import { useEdits } from "../../lab/edits";
import { usePlacing } from "../../lab/placing";
import { BLUE, ORANGE } from "../../plots/colors";
import { clamp } from "../../plots/geometry";
import { Legend } from "../../plots/legends";
import { Surface } from "../../plots/Surface";
import { useLiveTask } from "../../state/task";
import { Choice, Slider } from "../../ui/controls";
import { number } from "../../ui/format";
import { Problem } from "../../ui/Problem";
import { Readout, Readouts } from "../../ui/text";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";
import type { Match } from "../tasks";

const SHEET = sheetOver([-12, 107], [-12, 107]);
const FIXED = [
  [12, 82],
  [30, 62],
  [55, 88],
  [62, 74],
];
const MOVABLE = [
  [24, 92],
  [26, 56],
  [47, 82],
];
/** Spread along the diagonal by the golden ratio, so that any first few are even. */
const SHORT_BARS = range(30).map((index) => {
  const birth = 92 * ((0.1 + 0.618 * index) % 1);
  return [birth, birth + 3 + (index % 4)];
});
const METRICS = { bottleneck: "Bottleneck", wasserstein: "Wasserstein" };
const SERIES = [
  { name: "One diagram", color: BLUE, shape: "circle" },
  { name: "The other: drag or add", color: ORANGE, shape: "diamond" },
] as const;

function aboveDiagonal([x = 0, y = 0]: number[]): number[] {
  const birth = clamp(x, 0, 99);
  return [birth, clamp(y, birth + 1, 100)];
}

const barsOf = (points: PointCloud) => ({
  birth: points.map(([x = 0]) => x),
  death: points.map(([, y = 0]) => y),
});

function Axes() {
  const { x, y } = SHEET;
  return (
    <g class="sheet-axes">
      <path d={`M${x(0)} ${y(100)}V${y(0)}H${x(100)}M${x(0)} ${y(0)}L${x(100)} ${y(100)}`} />
      {[0, 50, 100].map((tick) => (
        <g key={tick}>
          <text x={x(tick)} y={y(-5)}>
            {tick}
          </text>
          <text x={x(-6)} y={y(tick)}>
            {tick}
          </text>
        </g>
      ))}
      <text x={x(75)} y={y(-6)}>
        Birth
      </text>
      <text transform={`translate(${x(-6)} ${y(75)}) rotate(-90)`}>Death</text>
    </g>
  );
}

/** Each move of a matching. The heavy ones are those that make up the distance. */
function Moves({ match, other, allCount }: { match: Match; other: PointCloud; allCount: boolean }) {
  const onDiagonal = ([birth = 0, death = 0]: readonly number[] = []) => Array(2).fill((birth + death) / 2);
  return (
    <g class="moves">
      {Array.from(match.length, (length, move) => {
        const [a, b] = [FIXED[match.a[move] ?? -1], other[match.b[move] ?? -1]];
        const ends = [a ?? onDiagonal(b), b ?? onDiagonal(a)].map((point) => placeOn(SHEET, point));
        const counts = allCount || length === Math.max(...match.length);
        return <path key={move} class={counts ? "counts" : undefined} d={simplexPath(ends, [0, 1])} />;
      })}
    </g>
  );
}

function Widget() {
  const { points, gestures, toolbar } = usePlacing(MOVABLE, SHEET, useEdits<PointCloud>(), {
    most: 20,
    confine: aboveDiagonal,
  });
  const [metric, setMetric] = useState<keyof typeof METRICS>("bottleneck");
  const [noise, setNoise] = useState(0);
  const other = useMemo(() => [...points, ...SHORT_BARS.slice(0, noise)], [points, noise]);
  const { value, error } = useLiveTask(
    () => engine.matchBothWays(barsOf(FIXED), barsOf(other)).then((matches) => ({ ...matches, other })),
    [other],
  );
  return (
    <>
      {toolbar}
      <div class="beside">
        <div class="figure">
          <Surface
            width={SHEET.width}
            height={SHEET.height}
            label="Two diagrams, and the best matching between them"
            backdrop={null}
            {...gestures}
          >
            <Axes />
            {value && <Moves match={value[metric]} other={value.other} allCount={metric === "wasserstein"} />}
            {FIXED.map((point) => placeOn(SHEET, point)).map(({ x, y }) => (
              <circle key={x} cx={x} cy={y} r={9} fill={BLUE} />
            ))}
            {other.map((point, index) => {
              const [{ x, y }, r] = [placeOn(SHEET, point), index < points.length ? 12 : 6];
              return (
                <path key={index} d={`M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`} fill={ORANGE} />
              );
            })}
          </Surface>
          <Legend series={SERIES} />
        </div>
        <div class="stack">
          <Choice label="Draw the best matching for" value={metric} options={METRICS} onChange={setMetric} />
          <Slider
            label="Short bars added"
            min={0}
            max={SHORT_BARS.length}
            value={noise}
            onChange={setNoise}
          />
          <Readouts>
            <Readout name="Bottleneck: the costliest move" value={value?.bottleneck.distance} as={number} />
            <Readout name="Wasserstein: all moves together" value={value?.wasserstein.distance} as={number} />
          </Readouts>
        </div>
      </div>
      <Problem error={error} />
    </>
  );
}

export const matchings: Lesson = {
  title: "Comparing diagrams",
  text: (
    <>
      <p>
        How unlike are two diagrams? Move the points of one onto those of the other. A move costs the larger
        of its changes in birth and in death. The numbers of points may differ, so any point may go to the
        diagonal instead, where a bar has no length. That costs half its persistence. Such a pairing is a{" "}
        <dfn>matching</dfn>.
      </p>
      <p>
        The <dfn>bottleneck distance</dfn> judges a matching by its costliest move, which is drawn heavy. The{" "}
        <dfn>Wasserstein distance</dfn> adds up all the moves. Each takes the matching that is best by its own
        measure, and the two need not agree.
      </p>
      <p>Drag an orange point far from its partner, until both would rather go to the diagonal.</p>
    </>
  ),
  formal:
    "Moves are measured in the maximum norm. The p-Wasserstein distance sums the pth powers of the moves and takes the pth root, for the best matching. This lesson has p = 1, and the bottleneck distance is the limit as p grows.",
  Widget,
  challenge: {
    prompt: "With the points as they began, add all the short bars, as noise would. Which distance grows?",
    answers: [
      { text: "Both", reply: "One of the two numbers stands still. Each short bar is a cheap move." },
      {
        text: "Only the bottleneck distance",
        reply: "It would take a move that costs more than the heavy one.",
      },
      {
        text: "Only the Wasserstein distance",
        right: true,
        reply:
          "Many cheap moves add up, but none is the costliest. Use the bottleneck distance where short bars are noise, and Wasserstein where they are the texture that you want to compare.",
      },
    ],
  },
};
