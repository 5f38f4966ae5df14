import { useEffect, useState } from "preact/hooks";
import type { Bars } from "topoprint";
import { BLUE, ORANGE } from "../../plots/colors";
import { DiagramPlot } from "../../plots/DiagramPlot";
import type { Frame } from "../../plots/frame";
import { GridImage } from "../../plots/GridImage";
import { Plot } from "../../plots/Plot";
import { useLiveTask } from "../../state/task";
import { Slider } from "../../ui/controls";
import { count, level } from "../../ui/format";
import { Figure, Readout, Readouts, Working } from "../../ui/text";
import { engine } from "../../worker/pool";
import { useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

const MOST_NOISE = 40;
const SPAN = [-MOST_NOISE / 2, 240 + MOST_NOISE] as const;

interface Trial {
  noise: number;
  distance: number;
}

/** A slider passes over the same try many times. */
function withTrial(trials: Trial[], { noise, distance }: Trial): Trial[] {
  const isKnown = trials.some((trial) => trial.noise === noise && trial.distance === distance);
  return isKnown ? trials : [...trials, { noise, distance }];
}

/** Everywhere within `noise` of a clean point or of the diagonal. */
function Allowed({ frame: { x, y }, clean, noise }: { frame: Frame; clean: Bars; noise: number }) {
  const [low, high] = SPAN;
  const band = `M${x(low)} ${y(low)}V${y(low + 2 * noise)}L${x(high - 2 * noise)} ${y(high)}H${x(high)}z`;
  const squares = [...clean.birth].map((birth, index) => {
    const death = clean.death[index] ?? 0;
    return `M${x(birth - noise)} ${y(death - noise)}V${y(death + noise)}H${x(birth + noise)}V${y(death - noise)}z`;
  });
  return <path class="shade" d={band + squares.join("")} />;
}

function Trials({ trials }: { trials: Trial[] }) {
  const domain = [0, MOST_NOISE * 1.05] as const;
  return (
    <Figure title="Every try so far" note="No point can rise above the line.">
      <Plot
        label="The bottleneck distance against the noise"
        x={{ label: "Noise, ε (grey value)", domain }}
        y={{ label: "Distance (grey value)", domain }}
      >
        {({ x, y, em }) => (
          <>
            <path class="guide" d={`M${x(0)} ${y(0)}L${x(MOST_NOISE)} ${y(MOST_NOISE)}`} />
            {trials.map(({ noise, distance }, index) => (
              <circle key={index} cx={x(noise)} cy={y(distance)} r={em / 4} fill={BLUE} />
            ))}
          </>
        )}
      </Plot>
    </Figure>
  );
}

function Widget() {
  const picture = useShape("smallRings");
  const [noise, setNoise] = useState(12);
  const [seed, setSeed] = useState(1);
  const [trials, setTrials] = useState<Trial[]>([]);
  const { value, error } = useLiveTask(
    () => picture && engine.disturb(picture, noise, seed),
    [picture, noise, seed],
  );
  useEffect(() => value && setTrials((old) => withTrial(old, value)), [value]);
  if (!value) return <Working error={error} />;

  return (
    <div class="columns">
      <div class="stack">
        <GridImage grid={value.noisy} range={[0, 255]} blocky label="The three rings, with noise" />
        <Slider
          label="Noise, ε"
          text={`up to ±${noise}`}
          min={0}
          max={MOST_NOISE}
          value={noise}
          onChange={setNoise}
        />
        <button type="button" onClick={() => setSeed(seed + 1)}>
          New noise
        </button>
        <Readouts>
          <Readout name="Bottleneck distance" value={value.distance} as={level} />
          <Readout name="Loops" value={value.after.birth.length} as={count} />
        </Readouts>
      </div>
      <div class="stack">
        <div class="tall">
          <Figure title="The loops">
            <DiagramPlot
              label="The loops before and after noise. All stay in the shaded area."
              span={SPAN}
              unit="grey value"
              series={[
                { name: "Clean", color: BLUE, shape: "circle", bars: value.before },
                { name: "With noise", color: ORANGE, shape: "diamond", bars: value.after },
              ]}
            >
              {(frame) => <Allowed frame={frame} clean={value.before} noise={value.noise} />}
            </DiagramPlot>
          </Figure>
        </div>
        <Trials trials={trials} />
      </div>
    </div>
  );
}

export const stability: Lesson = {
  title: "Stability",
  text: (
    <>
      <p>
        A little noise turns three loops into thousands, so counts are fragile. Diagrams are not: the new
        points crowd along the diagonal, and the old ones move little.
      </p>
      <p>
        The <a href="#/learn/matchings">bottleneck distance</a> measures that: it is the cost of the costliest
        move in the best matching of the clean diagram with the noisy one. The one shown is the larger of
        those for pieces and for loops.
      </p>
      <p>
        Here each grey value being filtered changes by at most ε. The shading marks everywhere within ε of a
        clean point or of the diagonal.
      </p>
    </>
  ),
  formal:
    "Let f and g be two functions on the same finite complex. In each dimension, the bottleneck distance between the diagrams of their sublevel filtrations is at most the largest value of |f − g|.",
  Widget,
  challenge: {
    prompt:
      "Try several amounts of noise, and new noise too. How large can you make the bottleneck distance?",
    answers: [
      {
        text: "Never more than ε",
        right: true,
        reply:
          "This is the stability theorem. It follows that a bar longer than 2ε cannot come from the noise alone. It bounds changes to the values being filtered: one stray dot of ink can change a distance transform a great deal.",
      },
      {
        text: "About 2ε",
        reply: "A bar can grow by 2ε, but only if each end moves by ε. Look at your tries.",
      },
      {
        text: "It grows with the number of loops",
        reply: "Only the costliest move counts, however many there are.",
      },
    ],
  },
};
