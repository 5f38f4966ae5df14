import { useMemo, useState } from "preact/hooks";
import type { Point, VortexStages } from "topoprint";
import { CurvePlot } from "../../plots/CurvePlot";
import { BLUE, FAINT_RIDGES, INK, ORANGE } from "../../plots/colors";
import { GridImage } from "../../plots/GridImage";
import { clamp, nearestIndex } from "../../plots/geometry";
import { Halo } from "../../plots/Halo";
import { ColorBar } from "../../plots/legends";
import { useTask } from "../../state/task";
import { Choice, Slider } from "../../ui/controls";
import { count } from "../../ui/format";
import { Figure, Readout, Readouts, Working } from "../../ui/text";
import { VortexMark } from "../../verify/VortexMark";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";
import { PHASE, SIDE, waveOf } from "../wave";

const LOOKS = {
  ridges: { ramp: FAINT_RIDGES, range: [-0.8, 0.8] },
  phase: { ramp: PHASE, range: [-0.5, 0.5] },
} as const;

const MIDDLE = { x: SIDE / 2, y: SIDE / 2 };

function Winding({ stages }: { stages: VortexStages }) {
  const wave = useMemo(() => waveOf(stages), [stages]);
  const [look, setLook] = useState<keyof typeof LOOKS>("ridges");
  const [wanted, setCentre] = useState<Point>(wave.vortices[nearestIndex(wave.vortices, MIDDLE)] ?? MIDDLE);
  const [radius, setRadius] = useState(36);
  // The loop stays in the picture, so that every vortex that it counts can be seen.
  const centre = { x: clamp(wanted.x, radius, SIDE - radius), y: clamp(wanted.y, radius, SIDE - radius) };
  const turns = useMemo(() => wave.turnsAround(centre, radius), [wave, wanted, radius]);
  const { ramp, range } = LOOKS[look];
  const loop = { cx: centre.x, cy: centre.y, r: radius };
  return (
    <>
      <div class="row">
        <Choice
          label="Synthetic print"
          value={look}
          options={{ ridges: "Ridges", phase: "Phase" }}
          onChange={setLook}
        />
        <Slider label="Radius of the loop" min={12} max={130} value={radius} onChange={setRadius} />
      </div>
      <div class="winding">
        <div class="figure">
          <GridImage
            {...{ grid: wave[look], ramp, range }}
            label="Part of a print, with its vortices and a loop to drag"
            onPick={setCentre}
            onDrag={(_, to) => setCentre(to)}
          >
            {wave.vortices.map((vortex, index) => (
              <VortexMark
                key={index}
                at={vortex}
                direction={vortex.direction}
                radius={7}
                color={look === "phase" ? INK : BLUE}
              />
            ))}
            <Halo color={look === "phase" ? INK : ORANGE}>
              <circle {...loop} />
            </Halo>
          </GridImage>
          {look === "phase" && <ColorBar ramp={PHASE} range={range} label="Phase (turns)" />}
        </div>
        <div class="stack">
          <Figure title="Clockwise from the top">
            <CurvePlot
              label="The turns that the phase has made, along the loop"
              x={{ label: "Way round (degrees)", domain: [0, 360] }}
              y={{ label: "Phase gained (turns)", kind: "count" }}
              curves={[{ name: "Phase", color: ORANGE, values: turns }]}
            />
          </Figure>
          <Readouts>
            <Readout name="Winding number" value={Math.round(turns.at(-1) ?? 0) || 0} as={count} />
          </Readouts>
        </div>
      </div>
    </>
  );
}

function Widget() {
  const { value, error } = useTask(() => engine.traceArch(), []);
  return value ? <Winding stages={value} /> : <Working error={error} />;
}

export const vortices: Lesson = {
  title: "Winding numbers and vortices",
  text: (
    <>
      <p>
        Close up, a fingerprint is a wave. Its <dfn>phase</dfn> is an angle that makes one full turn from each
        ridge to the next. Walk around a loop, adding up the turns. You end where you began, so the total is a
        whole number: the <dfn>winding number</dfn>.
      </p>
      <p>
        Usually it is 0, because you cross as many ridges going back as going out. Around an ending or a fork,
        one side has a ridge more, and it is 1 or −1. Such a place is a <dfn>vortex</dfn>, and its tail points
        to the side with the extra ridge.
      </p>
      <p>
        A whole number cannot change gradually, so stretching the skin can move a vortex but not remove it.
        That is why Verify relies on them. Examiners mark the same places, and call them minutiae.
      </p>
    </>
  ),
  formal:
    "Along a loop that avoids the vortices, the phase is a map from a circle to a circle, and the winding number is its degree. It is the sum of the winding numbers of the vortices inside.",
  Widget,
  challenge: {
    prompt:
      "Drag and widen the loop until it holds just two vortices, whose tails point opposite ways. What is its winding number?",
    answers: [
      { text: "2 or −2", reply: "That takes two tails that point the same way." },
      { text: "1 or −1", reply: "Check that both vortices, and no others, are inside the loop." },
      {
        text: "0",
        right: true,
        reply:
          "Winding numbers add, and these two cancel. Noise makes vortices in such pairs, so the matcher trusts each by how much the wave must change to cancel it.",
      },
    ],
  },
};
