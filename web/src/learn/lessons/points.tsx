import { useState } from "preact/hooks";
import type { PointCloud } from "topoprint";
import { Barcode } from "../../lab/Barcode";
import { CloudView, useCloudExplorer } from "../../lab/CloudView";
import { ringOfPoints, sheetOver } from "../../lab/clouds";
import { useEdits } from "../../lab/edits";
import type { Stops } from "../../lab/levels";
import { usePlacing } from "../../lab/placing";
import { Selection } from "../../lab/Selection";
import { Counts, ThresholdSlider } from "../../lab/Threshold";
import { Problem } from "../../ui/Problem";
import type { Lesson } from "../lesson";

const SHEET = sheetOver([0, 120], [0, 90]);
const RINGS = [...ringOfPoints(11, [42, 45], 30), ...ringOfPoints(6, [101, 24], 10)];
/** Fixed, so that bars are seen to move when points do. */
const STOPS: Stops = { low: 0, high: 80, count: 161, descending: false, single: true, events: [0, 80] };
const MOST_POINTS = 30;

function Widget() {
  const { points, gestures, toolbar } = usePlacing(RINGS, SHEET, useEdits<PointCloud>(), {
    most: MOST_POINTS,
  });
  const [level, setLevel] = useState(15);
  const { explorer, error } = useCloudExplorer(points, { level, setLevel }, STOPS);
  return (
    <>
      {toolbar}
      <div class="beside">
        <div class="stack in-view">
          <CloudView {...{ points, explorer, gestures }} sheet={SHEET} />
          {explorer && <ThresholdSlider explorer={explorer} />}
        </div>
        {explorer && <Barcode explorer={explorer} />}
      </div>
      {explorer && <Counts explorer={explorer} />}
      {explorer && <Selection explorer={explorer} />}
      <Problem error={error} />
    </>
  );
}

export const points: Lesson = {
  title: "Points and the Rips complex",
  text: (
    <>
      <p>
        Much data is no picture, but a <dfn>point cloud</dfn>. You see two rings here, yet the points are only
        so many separate pieces. To give them a shape, grow a disc around each.
      </p>
      <p>
        Join two points when their discs touch, and fill a triangle as soon as it has all three edges. This is
        the <dfn>Vietoris-Rips complex</dfn>. It needs only the distances between points, so it works in any
        number of dimensions. It follows the discs closely, but may fill a triangle a little before they do.
      </p>
      <p>
        The threshold is the longest edge allowed, which is twice the discs’ radius. As it grows, so does the
        complex: it is a filtration, and it has a barcode. Pieces die as clusters merge. A loop is born when
        its widest gap closes, and dies when triangles span it. The very short orange bar is a loop that
        closes between the two rings. Drag some points.
      </p>
    </>
  ),
  formal:
    "At t, the Rips complex has a simplex for each set of points that are all within t of each other. The Čech complex has one for each set of discs with a common point, and by the nerve theorem it has the homology of their union. The Rips complex contains it, and lies in that of discs twice as wide.",
  Widget,
  challenge: {
    prompt:
      "With the points as they began, add one in the middle of the large ring. What happens to that ring’s bar?",
    answers: [
      {
        text: "It hardly changes",
        reply: "Watch the right end of the longest orange bar. Undo, and try again.",
      },
      {
        text: "It is born later",
        reply: "The ring closes at its widest gap, and the new point is far from that.",
      },
      {
        text: "It dies much sooner",
        right: true,
        reply:
          "Spokes to the new point fill the ring at about its radius. Moving every point a little moves the bars a little, but one stray point can cut a long bar short. So remove outliers first.",
      },
    ],
  },
};
