import { useState } from "preact/hooks";
import { Barcode } from "../../lab/Barcode";
import { Selection } from "../../lab/Selection";
import { SetView } from "../../lab/SetView";
import { ThresholdSlider } from "../../lab/Threshold";
import { DEPTH } from "../../plots/colors";
import { GridImage } from "../../plots/GridImage";
import { ColorBar } from "../../plots/legends";
import { Choice } from "../../ui/controls";
import { Figure } from "../../ui/text";
import { LinkedViews, useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

const GROWING = { ridge: "Ridges (dark)", valley: "Valleys (light)" };
/** In pixels. The steps of a slanting edge leave hundreds of bars, none of them this long. */
const STAIRCASE = 4;

function Widget() {
  const [filtration, setFiltration] = useState<keyof typeof GROWING>("ridge");
  return (
    <LinkedViews picture={useShape("ridges")} options={{ filtration }} level={0} minPersistence={STAIRCASE}>
      {(explorer) => {
        const { values, persistence } = explorer.analysis;
        return (
          <>
            <Choice label="Grow the" value={filtration} options={GROWING} onChange={setFiltration} />
            <div class="two-pictures in-view">
              <Figure title="The set, dark">
                <SetView picture={explorer.picture} explorer={explorer} />
              </Figure>
              <Figure title="The distances">
                <GridImage
                  grid={values}
                  ramp={DEPTH}
                  range={[0, persistence.high]}
                  label="The distance transform"
                />
                <ColorBar ramp={DEPTH} range={[0, persistence.high]} label="px" />
              </Figure>
            </div>
            <ThresholdSlider explorer={explorer} />
            <Barcode explorer={explorer} />
            <div class="extra">
              <Selection explorer={explorer} />
            </div>
          </>
        );
      }}
    </LinkedViews>
  );
}

export const distance: Lesson = {
  title: "The distance transform",
  text: (
    <>
      <p>
        The greys of a fingerprint say more about pressure than about the finger. So keep only the ridges, and
        give every pixel its distance to the nearest one. This is the <dfn>distance transform</dfn>. Raising
        the threshold now thickens the ridges evenly, and persistence is measured in pixels.
      </p>
      <p>
        The middle ridge here has an <dfn>ending</dfn> on the left and a <dfn>fork</dfn> on the right. Beyond
        an ending, three valleys meet in a clearing that is wider than any of them. The valleys close first,
        and for a while the clearing is a hole: an ending leaves a loop in the barcode. Bars of up to{" "}
        {STAIRCASE} pixels are left out.
      </p>
    </>
  ),
  formal:
    "The sublevel sets of the distance to a shape are its offsets: the unions of the discs of radius t about its points. A hole dies at the radius of the largest empty disc that is centred in it.",
  Widget,
  challenge: {
    prompt: "Now grow the valleys instead, and select the loop. Where is it?",
    answers: [
      { text: "At the ending", reply: "That is where it is when the ridges grow. Switch to the valleys." },
      {
        text: "At the fork",
        right: true,
        reply:
          "Where a ridge forks, a valley ends. Exchanging dark and light exchanges endings and forks, which is why the fingerprint paper grows both.",
      },
      {
        text: "Between two parallel ridges",
        reply: "Between parallel ridges, the gap closes all along at once. Select the orange bar, and see.",
      },
    ],
  },
};
