import { useMemo, useState } from "preact/hooks";
import { Barcode } from "../../lab/Barcode";
import type { Picture } from "../../lab/picture";
import type { PictureExplorer } from "../../lab/picture-explorer";
import { PictureSelection, SetRaster, SetView, SliceSlider } from "../../lab/SetView";
import { Counts, ThresholdSlider } from "../../lab/Threshold";
import { SOLIDS, volumeOf } from "../../lab/volumes";
import { Select, titlesOf } from "../../ui/controls";
import { LinkedViews } from "../LinkedViews";
import type { Lesson } from "../lesson";

/** Every few slices, so that the whole solid can be seen at once. */
const SHEET_SLICES = [2, 5, 8, 12, 16, 20, 24, 27, 30];

function ContactSheet({ explorer }: { explorer: PictureExplorer }) {
  return (
    <div class="slices">
      {SHEET_SLICES.map((slice) => (
        <button
          key={slice}
          type="button"
          aria-label={`Slice ${slice}`}
          aria-pressed={slice === explorer.slice}
          onClick={() => explorer.setSlice(slice)}
        >
          <SetRaster explorer={{ ...explorer, slice }} />
        </button>
      ))}
    </div>
  );
}

function Widget() {
  const [solid, setSolid] = useState<keyof typeof SOLIDS>("ball");
  const volume = useMemo<Picture>(() => volumeOf(solid), [solid]);
  return (
    <LinkedViews picture={volume} level={140}>
      {(explorer) => (
        <>
          <div class="row">
            <Select label="Solid" value={solid} options={titlesOf(SOLIDS)} onChange={setSolid} />
            <SliceSlider explorer={explorer} />
          </div>
          <ContactSheet explorer={explorer} />
          <div class="beside">
            <div class="stack in-view">
              <SetView picture={volume} explorer={explorer} />
              <ThresholdSlider explorer={explorer} />
            </div>
            <div class="stack">
              <Barcode explorer={explorer} />
              <Counts explorer={explorer} />
            </div>
          </div>
          <div class="extra">
            <PictureSelection explorer={explorer} />
          </div>
        </>
      )}
    </LinkedViews>
  );
}

export const voids: Lesson = {
  title: "Voids",
  text: (
    <>
      <p>
        A scan is a stack of pictures, whose pixels are little cubes, or <dfn>voxels</dfn>. Thresholds,
        boundaries and the algorithm all work as before, with cubes and their faces in place of simplices. But
        there are now two kinds of hole.
      </p>
      <p>
        A loop goes around a <dfn>tunnel</dfn>, which you could thread a string through. A <dfn>void</dfn> is
        a pocket that is sealed on all sides, as in a ball. It is found as a closed surface that is the
        boundary of nothing. Voids are the homology H₂, and β₂ counts them.
      </p>
      <p>
        This ball has a pale patch in its wall, so its void is born only when the threshold reaches that grey.
        Lower the threshold, and look for the slices where the ball leaks.
      </p>
    </>
  ),
  formal:
    "The voxels of the set, with their faces, edges and corners, form a cubical complex. In space, β₂ counts the bounded components of the complement, by Alexander duality. The Euler number is now β₀ − β₁ + β₂.",
  Widget,
  challenge: {
    prompt:
      "The middle slices of the hollow ball and of the tube show the same ring. Which solid’s barcode has a loop?",
    answers: [
      {
        text: "Both",
        reply: "A rubber band around the ball can slide off over its top. Look at the orange bars.",
      },
      {
        text: "Only the tube",
        right: true,
        reply:
          "On the ball, the ring is the boundary of a cap in the other slices. So a volume’s topology cannot be read from its slices one at a time. Now predict the hollow doughnut: it has two loops, as well as a void.",
      },
      { text: "Only the ball", reply: "Its long bar is purple: that is a void. Compare the tube’s." },
    ],
  },
};
