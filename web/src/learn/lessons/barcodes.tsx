import { Barcode } from "../../lab/Barcode";
import { Diagram } from "../../lab/Diagram";
import { Selection } from "../../lab/Selection";
import { SetView } from "../../lab/SetView";
import { ThresholdSlider } from "../../lab/Threshold";
import { GridImage } from "../../plots/GridImage";
import { LinkedViews, useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

function Widget() {
  return (
    <LinkedViews picture={useShape("rings")} level={100}>
      {(explorer) => (
        <>
          <div class="two-pictures in-view">
            <GridImage
              grid={explorer.picture}
              label="A large faint ring, a small dark one, and one with a weak spot"
            />
            <SetView picture={explorer.picture} explorer={explorer} />
          </div>
          <ThresholdSlider explorer={explorer} />
          <div class="columns">
            <Barcode explorer={explorer} />
            <Diagram explorer={explorer} />
          </div>
          <Selection explorer={explorer} />
        </>
      )}
    </LinkedViews>
  );
}

export const barcodes: Lesson = {
  title: "Barcodes and diagrams",
  text: (
    <>
      <p>
        Counts do not say which piece is which. <dfn>Persistent homology</dfn> follows each one. A piece is{" "}
        <dfn>born</dfn> when it appears. When two meet, the younger one <dfn>dies</dfn>, so the oldest never
        does: this is the <dfn>elder rule</dfn>. A loop is born when it closes around a hole, and dies when
        the hole fills. Pieces make up the homology H₀, and loops H₁.
      </p>
      <p>
        The <dfn>barcode</dfn> draws each life as a bar, whose length is its <dfn>persistence</dfn>. Long bars
        are features that most thresholds agree on, and short ones are often noise. A bar is faded unless it
        is alive at this threshold, and the legend counts them all.
      </p>
      <p>
        The <dfn>diagram</dfn> draws the same life as a point, with birth across and death up. Long bars are
        points far from the diagonal, and those alive now are in the shaded corner. Click a bar or a point,
        and the picture marks its birth with ○ and its death with ✕.
      </p>
    </>
  ),
  formal:
    "At each threshold, H₀ and H₁ are vector spaces, of dimensions β₀ and β₁. Including one set in the next gives a linear map between them. This persistence module splits into intervals [birth, death), which are unique up to their order: they are the bars.",
  Widget,
  challenge: {
    prompt: "Click the longest orange bar. Which ring does it belong to?",
    answers: [
      {
        text: "The largest ring",
        reply: "That one is faint, so it closes late. Its bar is the shortest orange one.",
      },
      {
        text: "The ring with a weak spot",
        reply: "A loop closes only when its lightest part joins the set.",
      },
      {
        text: "The smallest ring",
        right: true,
        reply:
          "It is the darkest all the way round, so it closes first. When grey values are filtered, persistence measures contrast and not size. The next lesson measures size.",
      },
    ],
  },
};
