import { useMemo, useState } from "preact/hooks";
import type { PointCloud } from "topoprint";
import { placeOn, sheetOver, simplexPath } from "../../lab/clouds";
import { useEdits } from "../../lab/edits";
import { usePlacing } from "../../lab/placing";
import { ORANGE } from "../../plots/colors";
import { Surface } from "../../plots/Surface";
import { useLiveTask } from "../../state/task";
import { Player } from "../../ui/Player";
import { Working } from "../../ui/text";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";
import { BarsSoFar, ReductionMatrix } from "../ReductionViews";
import { momentsOf, narrate } from "../reduction";
import { VertexMarks } from "../simplex-marks";

const SHEET = sheetOver([0, 100], [0, 75]);
const CORNERS = [
  [24, 63],
  [70, 66],
  [80, 14],
  [22, 12],
];
const SECONDS_A_STEP = 1.5;

function Widget() {
  const { points, gestures } = usePlacing(CORNERS, SHEET, useEdits<PointCloud>(), { most: CORNERS.length });
  const { value: trace, error } = useLiveTask(() => engine.traceReduction(points), [points]);
  const moments = useMemo(() => (trace ? momentsOf(trace) : []), [trace]);
  const [wanted, setStep] = useState(0);
  const last = moments.length - 1;
  const step = Math.min(wanted, last);
  const moment = moments[step];
  if (!trace || !moment) return <Working error={error} />;

  const places = points.map((point) => placeOn(SHEET, point));
  const pathOf = (simplices: number[], size: number) =>
    simplices
      .flatMap((place) => trace.complex[place] ?? [])
      .map(({ vertices }) => (vertices.length === size ? simplexPath(places, vertices) : ""))
      .join("");
  const { column, columns } = moment;
  const entered = [...columns.keys()].slice(0, column + 1);
  const isEdge = trace.complex[column]?.vertices.length === 2;
  const lit = isEdge ? (columns[column]?.length ? [column] : trace.chains[column]) : columns[column];

  return (
    <>
      <div class="row stepper">
        <Player
          label="Step"
          text={`${step} of ${last}`}
          position={step}
          last={last}
          seconds={SECONDS_A_STEP * last}
          onChange={setStep}
        />
        <button type="button" disabled={step === 0} onClick={() => setStep(step - 1)}>
          Step back
        </button>
        <button type="button" disabled={step === last} onClick={() => setStep(step + 1)}>
          Step on
        </button>
      </div>
      <p class="reply narration" role="status">
        {narrate(trace, moment)}
      </p>
      <div class="duo">
        <Surface
          width={SHEET.width}
          height={SHEET.height}
          label="Four points to drag, and their complex so far"
          backdrop={null}
          {...gestures}
        >
          <g class="complex">
            <path class="triangles" d={pathOf(entered, 3)} />
            <path class="edges thick" d={pathOf(entered, 2)} />
            <path class="lit" stroke={ORANGE} d={pathOf(lit ?? [], 2)} />
          </g>
          <VertexMarks places={places} isPresent={() => true} />
        </Surface>
        <ReductionMatrix trace={trace} moment={moment} />
        <BarsSoFar trace={trace} moment={moment} />
      </div>
    </>
  );
}

export const algorithm: Lesson = {
  title: "The algorithm",
  text: (
    <>
      <p>
        One piece of linear algebra finds every bar. Here is the Rips complex of just four points, up to its
        triangles. Put its simplices in the order in which they enter, and write all their boundaries in one
        matrix. A column’s <dfn>pivot</dfn> is its lowest 1: its youngest face.
      </p>
      <p>
        Go from left to right. While an earlier column has the same pivot as this one, add it to this one,
        with 1 + 1 = 0. The pivot moves up each time, so this <dfn>column reduction</dfn> must stop, in one of
        two ways.
      </p>
      <p>
        Either the column is empty: its simplex has made a new cycle, which is a birth. Or it has a pivot of
        its own, which is a bar: born with the simplex of that row, it dies with that of this column. A birth
        that no pivot claims never dies. Bars of no length are usually left out.
      </p>
    </>
  ),
  formal:
    "From the boundary matrix D, the reduction makes R = DV, where the upper triangular V records the additions. Other orders of adding earlier columns give other R, but the same pivots. For n simplices it takes time at most of order n³, and usually far less.",
  Widget,
  challenge: {
    prompt: "Step on until an edge’s column is empty. What has that edge done?",
    answers: [
      {
        text: "Joined two pieces",
        reply: "Those edges keep a pivot, in the row of the piece that they end.",
      },
      {
        text: "Closed a loop",
        right: true,
        reply:
          "Its two ends were already the boundary of a path, so the columns cancel. The edges that were added together are the cycle, and a triangle’s pivot will end its bar.",
      },
      { text: "Nothing at all", reply: "Look at the barcode as the column empties." },
    ],
  },
};
