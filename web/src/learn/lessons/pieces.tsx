import { useEdits } from "../../lab/edits";
import { usePainting } from "../../lab/painting";
import type { Picture } from "../../lab/picture";
import { SetView } from "../../lab/SetView";
import { Counts } from "../../lab/Threshold";
import { LinkedViews, useShape } from "../LinkedViews";
import type { Lesson } from "../lesson";

function Widget() {
  const { picture, brush, toolbar } = usePainting(useShape("doodle"), useEdits<Picture>(), {
    paleInk: false,
  });
  return (
    <LinkedViews picture={picture} level={128}>
      {(explorer) => (
        <>
          {toolbar}
          <SetView picture={explorer.picture} explorer={explorer} brush={brush} />
          <Counts explorer={explorer} euler={explorer.analysis.euler} />
        </>
      )}
    </LinkedViews>
  );
}

export const pieces: Lesson = {
  title: "Pieces and holes",
  text: (
    <>
      <p>
        Topology studies what stays the same when a shape is bent or stretched, but not torn or glued. For a
        flat shape, two counts say a great deal.
      </p>
      <p>
        A <dfn>piece</dfn> is a part that you can walk all over without leaving the ink. A <dfn>hole</dfn> is
        a patch of paper that the ink surrounds completely. The picture starts with three pieces and three
        holes.
      </p>
      <p>
        These counts are the <dfn>Betti numbers</dfn> β₀ and β₁, and the theory behind them is{" "}
        <dfn>homology</dfn>. Pieces minus holes is the <dfn>Euler number</dfn>, χ. Paint, and watch them
        change.
      </p>
    </>
  ),
  formal:
    "A piece is a connected component. In the plane, β₁ counts the bounded components of the complement. Here two pixels of ink are joined if they share a corner, and two of paper only if they share a side.",
  Widget,
  challenge: {
    prompt: "On the picture as it began, draw one stroke across the big ring, from rim to rim. What changes?",
    answers: [
      {
        text: "There is one more piece",
        reply: "The stroke touches the ring, so it belongs to the same piece.",
      },
      {
        text: "There is one more hole",
        right: true,
        reply:
          "A stroke from a piece to itself closes a loop. A stroke between two pieces joins them instead. Either way, χ falls by one.",
      },
      { text: "Neither count changes", reply: "Make sure that the stroke reaches the ring at both ends." },
    ],
  },
};
