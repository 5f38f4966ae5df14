import { range, sum } from "d3-array";
import { useState } from "preact/hooks";
import type { Grid } from "topoprint";
import { BLUE, ORANGE } from "../../plots/colors";
import { Surface } from "../../plots/Surface";
import { useLiveTask } from "../../state/task";
import { Checkbox, Slider } from "../../ui/controls";
import { Player } from "../../ui/Player";
import { Problem } from "../../ui/Problem";
import { linksOf, PlanLines } from "../../verify/plan";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";

const points = (...places: [number, number][]) => places.map(([x, y]) => ({ x, y }));

/** Four of each lie near a partner. The last of each is a stray. */
const PLACES = {
  a: points([130, 50], [215, 45], [150, 150], [265, 135], [35, 180]),
  b: points([175, 80], [275, 60], [215, 175], [325, 165], [445, 45]),
};
const COUNT = PLACES.a.length;
const LETTERS = "PQRST";
const LAST_ROUND = 40;
/** From about 1.7, the plan is so blurred that the dustbin takes from every pile alike. */
const MOST_BLUR = 1;
const DUSTBIN = { mass: 0.2, cost: 0.6 };

/** Squared distances, in units of 100 pixels. */
const COSTS = {
  width: COUNT,
  height: COUNT,
  data: PLACES.a.flatMap((a) => PLACES.b.map((b) => (Math.hypot(a.x - b.x, a.y - b.y) / 100) ** 2)),
};
const MASSES = Array<number>(COUNT).fill(1 / COUNT);

/** The plan in percent of one point's mass. */
function PlanTable({ plan, unit }: { plan: Grid<Float32Array>; unit: number }) {
  const indices = range(plan.width);
  const entry = (row: number, column: number) => (100 * (plan.data[row * plan.width + column] ?? 0)) / unit;
  return (
    <table class="plan">
      <caption class="note">The plan, in percent of one pile</caption>
      <thead>
        <tr>
          <th scope="col">From</th>
          {indices.map((column) => (
            <th key={column} scope="col">
              {LETTERS[column] ?? "Bin"}
            </th>
          ))}
          <th scope="col">Sent</th>
        </tr>
      </thead>
      <tbody>
        {indices.map((row) => (
          <tr key={row}>
            <th scope="row">{row < COUNT ? row + 1 : "Bin"}</th>
            {indices.map((column) => (
              <td key={column} style={{ "--share": `${Math.min(entry(row, column), 100) / 2}%` }}>
                {Math.round(entry(row, column))}
              </td>
            ))}
            <td class="total">{Math.round(sum(indices, (column) => entry(row, column)))}</td>
          </tr>
        ))}
        <tr class="total">
          <th scope="row">Got</th>
          {indices.map((column) => (
            <td key={column}>{Math.round(sum(indices, (row) => entry(row, column)))}</td>
          ))}
          <td />
        </tr>
      </tbody>
    </table>
  );
}

function Widget() {
  const [rounds, setRounds] = useState(1);
  const [epsilon, setEpsilon] = useState(0.3);
  const [withDustbin, setWithDustbin] = useState(false);
  const { value, error } = useLiveTask(
    () =>
      engine.sinkhorn(COSTS, MASSES, MASSES, { rounds, epsilon, dustbin: withDustbin ? DUSTBIN : undefined }),
    [rounds, epsilon, withDustbin],
  );
  const unit = (value && value.plan.width > COUNT ? 1 - DUSTBIN.mass : 1) / COUNT;
  return (
    <>
      <div class="stack">
        <Surface
          width={480}
          height={215}
          label="Five piles, five pits, and the moves between them"
          backdrop={null}
        >
          {value && (
            <PlanLines
              links={linksOf(value.plan, COUNT, COUNT)}
              places={PLACES}
              full={unit}
              thickness={7}
              color="var(--ink)"
            />
          )}
          {PLACES.a.map(({ x, y }, index) => (
            <g key={index} class="site" transform={`translate(${x} ${y})`}>
              <circle r={13} fill={BLUE} />
              <text>{index + 1}</text>
            </g>
          ))}
          {PLACES.b.map(({ x, y }, index) => (
            <g key={index} class="site" transform={`translate(${x} ${y})`}>
              <rect x={-12} y={-12} width={24} height={24} rx={3} fill={ORANGE} />
              <text>{LETTERS[index]}</text>
            </g>
          ))}
        </Surface>
        <Player
          label="Rounds"
          text={String(rounds)}
          position={rounds - 1}
          last={LAST_ROUND - 1}
          seconds={8}
          onChange={(position) => setRounds(position + 1)}
        />
        <div class="row">
          <Slider
            label="ε, blur of the plan"
            min={0.05}
            max={MOST_BLUR}
            step={0.05}
            value={epsilon}
            onChange={setEpsilon}
          />
          <Checkbox label="Add a dustbin" value={withDustbin} onChange={setWithDustbin} />
        </div>
      </div>
      {value && <PlanTable plan={value.plan} unit={unit} />}
      <Problem error={error} />
    </>
  );
}

export const transport: Lesson = {
  title: "Optimal transport",
  text: (
    <>
      <p>
        A diagram forgets where things are. To bring places back, compare two sets of points directly. Five
        round piles of sand must fill five square pits, and moving sand costs the square of the distance.{" "}
        <dfn>Optimal transport</dfn> seeks the cheapest plan, and its cost says how unlike the two sets are.
      </p>
      <p>
        <dfn>Sinkhorn’s method</dfn> starts each move at exp(−cost / ε). Each round scales the rows so that
        every pile sends all it has, and then the columns so that every pit is just filled. The second step
        upsets the first, but less and less. A smaller ε gives a sharper plan, nearer the cheapest, and needs
        more rounds.
      </p>
      <p>
        Two touches of a finger never show quite the same skin. A <dfn>dustbin</dfn> lets some sand be thrown
        away, and some pits be filled from it, at a fixed price.
      </p>
    </>
  ),
  formal:
    "Among the plans with the right row and column sums, Sinkhorn’s method converges to the one with the least cost minus ε times its entropy. As ε falls to 0, that plan tends to a cheapest one.",
  Widget,
  challenge: {
    prompt:
      "Play all the rounds, and note how much of pile 1 reaches its nearest pit, P. Then add the dustbin. What happens to that share?",
    answers: [
      {
        text: "It rises",
        right: true,
        reply:
          "The dustbin takes the strays, 5 and T, so the others can keep their natural partners. Without it, the strays push every good pair apart.",
      },
      {
        text: "It stays the same",
        reply: "Pile 1 is no stray, but it had to make room for one. Look at row 1 of the plan.",
      },
      { text: "It falls", reply: "The dustbin does take a little of it. But who else was filling P?" },
    ],
  },
};
