import { useMemo, useState } from "preact/hooks";
import type { Grid } from "topoprint";
import { BettiCurves } from "../../lab/Curves";
import { Diagram } from "../../lab/Diagram";
import { ThresholdSlider } from "../../lab/Threshold";
import { DEFAULT_BLUR, Vectors } from "../../lab/Vectors";
import { GridImage } from "../../plots/GridImage";
import { Choice, Slider } from "../../ui/controls";
import { LinkedViews, useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

const CHANGES = { none: "As it is", turn: "Turned", mirror: "Mirrored", fade: "Faded" };
type Change = keyof typeof CHANGES;

/** Of a square picture. */
function changed(picture: Grid, change: Change): Grid {
  const { width: side, data } = picture;
  const at = (x: number, y: number) => data[y * side + x] ?? 0;
  const shade = {
    none: at,
    turn: (x: number, y: number) => at(y, side - 1 - x),
    mirror: (x: number, y: number) => at(side - 1 - x, y),
    fade: (x: number, y: number) => 110 + at(x, y) / 2,
  }[change];
  return { ...picture, data: data.map((_, index) => shade(index % side, Math.floor(index / side))) };
}

function Widget() {
  const rings = useShape("rings");
  const [change, setChange] = useState<Change>("none");
  const [blur, setBlur] = useState(DEFAULT_BLUR);
  const picture = useMemo(() => rings && changed(rings, change), [rings, change]);
  return (
    <LinkedViews picture={picture} level={150}>
      {(explorer) => (
        <>
          <div class="row in-view">
            <GridImage grid={explorer.picture} label="The three rings" />
            <Choice label="The picture" value={change} options={CHANGES} onChange={setChange} />
          </div>
          <div class="columns">
            <Diagram explorer={explorer} />
            <BettiCurves explorer={explorer} />
            <Vectors explorer={explorer} dimension={1} blur={blur} />
          </div>
          <div class="row sliders">
            <ThresholdSlider explorer={explorer} />
            <Slider
              label="The image’s blur, σ"
              text={`${Math.round(255 * blur)} greys`}
              min={0.01}
              max={0.2}
              step={0.01}
              value={blur}
              onChange={setBlur}
            />
          </div>
        </>
      )}
    </LinkedViews>
  );
}

export const vectors: Lesson = {
  title: "From diagrams to vectors",
  text: (
    <>
      <p>
        Diagrams have different numbers of points, in no order. Statistics wants a <dfn>vector</dfn>: a list
        of numbers of fixed length, which can be averaged and compared place by place. Here are three ways to
        make one.
      </p>
      <p>
        A <dfn>Betti curve</dfn> counts the bars alive at each threshold. A <dfn>persistence image</dfn> plots
        birth against persistence, blurs each point, weights it by its persistence, and reads off a grid. A{" "}
        <dfn>landscape</dfn> pitches a tent over each bar, half as tall as the bar is long, and traces the
        highest canvas, then the second highest, and so on.
      </p>
    </>
  ),
  formal:
    "Layer k of the landscape at t is the kth largest of max(0, min(t − birth, death − t)) over the bars. No value of it moves by more than the bottleneck distance. A Betti curve has no such bound: however short a bar is, it adds 1.",
  Widget,
  challenge: {
    prompt: "Give the picture a quarter turn, mirror it and fade it. Which of these change the vectors?",
    answers: [
      { text: "All three", reply: "Switch between the first three pictures again, and watch the plots." },
      {
        text: "Mirroring and fading",
        reply: "A mirrored ring is born and dies at the same greys as before.",
      },
      {
        text: "Only fading",
        right: true,
        reply:
          "A diagram knows when things are born and die, but not where. So it ignores how a finger was placed, but it also confuses fingers that have similar features in different places.",
      },
    ],
  },
};
