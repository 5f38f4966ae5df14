import { BettiCurves } from "../../lab/Curves";
import { SetView } from "../../lab/SetView";
import { Counts, ThresholdSlider } from "../../lab/Threshold";
import { GridImage } from "../../plots/GridImage";
import { Figure } from "../../ui/text";
import { LinkedViews, useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

function Widget() {
  return (
    <LinkedViews picture={useShape("basins")} level={105}>
      {(explorer) => (
        <>
          <div class="two-pictures">
            <Figure title="The picture">
              <GridImage grid={explorer.picture} label="Four dark basins around a light hill" />
            </Figure>
            <Figure title="The flooded set">
              <SetView picture={explorer.picture} explorer={explorer} />
            </Figure>
          </div>
          <ThresholdSlider explorer={explorer} />
          <Counts explorer={explorer} euler={explorer.analysis.euler} />
          <BettiCurves explorer={explorer} />
        </>
      )}
    </LinkedViews>
  );
}

export const thresholds: Lesson = {
  title: "Thresholds and filtrations",
  text: (
    <>
      <p>
        A photograph is not ink and paper: it has greys, from 0 for black to 255 for white. To get a shape,
        choose a <dfn>threshold</dfn> and keep every pixel at or below it: the <dfn>sublevel set</dfn>. But
        which threshold?
      </p>
      <p>
        Do not choose. Think of grey as height, and flood the land. Lakes appear in the basins, grow and
        merge, and hills become islands, which are holes in the water. A wet pixel never dries, so each shape
        contains the one before. Such a growing family is a <dfn>filtration</dfn>.
      </p>
      <p>
        The counts at every threshold make the <dfn>Betti curves</dfn>. Press play.
      </p>
    </>
  ),
  formal:
    "The sublevel set of a function f at t is the set where f ≤ t. It can only grow with t, so these sets form the sublevel filtration. Keeping f ≥ t, while t falls, gives the superlevel filtration.",
  Widget,
  challenge: {
    prompt: "Raise the water slowly. What makes the first hole appear?",
    answers: [
      { text: "A new lake appears", reply: "That adds a piece. Watch the moment when β₁ goes from 0 to 1." },
      { text: "Two separate lakes merge", reply: "That happens three times, and each time only β₀ changes." },
      {
        text: "A lake meets itself",
        right: true,
        reply:
          "The first three passes to flood each join two lakes. The fourth joins the lake to itself, around the hill. The hole lasts until the hilltop goes under.",
      },
    ],
  },
};
