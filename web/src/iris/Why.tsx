import { mean } from "d3-array";
import type { IrisMatch, Template } from "topoprint";
import { AGREEMENT, BLUE } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { Legend } from "../plots/legends";
import { Plot } from "../plots/Plot";
import { Surface } from "../plots/Surface";
import { useTask } from "../state/task";
import { level, number, percent } from "../ui/format";
import { Problem } from "../ui/Problem";
import { Figure, Readout, Readouts } from "../ui/text";
import { engine } from "../worker/pool";

const SIDES_OF_SCALE = [
  { name: "They agree", color: BLUE, shape: "square" },
  { name: "They differ", color: AGREEMENT.stops[0] ?? "", shape: "square" },
] as const;
/** Colours are at their fullest where a place gives this many times its even share of a perfect score. */
const FULL_COLOR = 2.5;
/** Degrees: a little more than a sector can turn. */
const TURN_REACH = 40;

function Agreement({ agreement }: IrisMatch) {
  const reach = FULL_COLOR / agreement.data.length;
  return (
    <Figure
      title="Where the two agree"
      note="Laid out as eye A’s strip is. One eye agrees with itself wherever both pictures show it, and two eyes only in spots, by chance."
    >
      <Surface
        width={agreement.width}
        height={agreement.height}
        label="Where the two Euler maps agree"
        backdrop={<GridRaster grid={agreement} ramp={AGREEMENT} range={[-reach, reach]} blocky={false} />}
      />
      <Legend series={SIDES_OF_SCALE} />
    </Figure>
  );
}

function Turns({ sectors }: IrisMatch) {
  return (
    <Figure
      title="Each sector’s turn"
      note="Each 20° of A is sought in B. For one eye they all turn alike, by the tilt between the pictures. For two eyes they wander."
    >
      <Plot
        label="The turn of each sector"
        x={{ label: "Angle around eye A (degrees)", domain: [0, 360] }}
        y={{ label: "Turn (degrees)", domain: [-TURN_REACH, TURN_REACH] }}
      >
        {(frame) =>
          sectors.map(({ angle, turn }) => (
            <circle key={angle} cx={frame.x(angle)} cy={frame.y(turn)} r="3.5" fill={BLUE} />
          ))
        }
      </Plot>
    </Figure>
  );
}

/** The alignment behind a verdict. */
export function Why({ a, b }: { a: Template; b: Template }) {
  const { value: match, error } = useTask(() => engine.matchIrises(a, b), [a, b]);
  if (!match) return <Problem error={error} />;
  return (
    <div class="card iris-why">
      <div class="stack">
        <Agreement {...match} />
        <Readouts>
          <Readout name="Score" value={match.score} as={level} />
          <Readout name="Iris in both" value={match.overlap} as={percent} />
          <Readout
            name="Mean turn"
            value={mean(match.sectors, ({ turn }) => turn)}
            as={(turn) => `${number(Math.round(turn))}°`}
          />
        </Readouts>
      </div>
      <Turns {...match} />
    </div>
  );
}
