import { bisector } from "d3-array";
import { useMemo } from "preact/hooks";
import type { Point, PointCloud, Simplex } from "topoprint";
import { type Gestures, Surface } from "../plots/Surface";
import { engine } from "../worker/pool";
import { placeOn, type Sheet, simplexPath } from "./clouds";
import { type Controls, type Explorer, kindOf, useAnalysis, useLinks } from "./explorer";
import type { Stops } from "./levels";
import type { LabTasks } from "./tasks";

/** With the `points` that it is of. */
type CloudAnalysis = ReturnType<LabTasks["analyseCloud"]> & { points: PointCloud };
type CloudExplorer = Explorer<CloudAnalysis>;

const WORDS = { unit: "distance", counted: ["Pieces", "Loops"] };
/** Where the slider starts, as a share of its stops. */
const FIRST_DISTANCE = 0.3;

/** The linked views' state for the Vietoris-Rips complex of points. `stops` holds the axes still. */
export function useCloudExplorer(points: PointCloud, controls: Controls, stops?: Stops) {
  const { value, error, outdated } = useAnalysis<CloudAnalysis>(
    (minPersistence, known) =>
      points.length === 0
        ? undefined
        : engine.analyseCloud(points, minPersistence, stops ?? known).then((found) => ({ ...found, points })),
    [points],
    controls,
  );
  const level = controls.level ?? FIRST_DISTANCE * (value?.stops.high ?? 0);
  return { explorer: useLinks(value, { ...controls, level }, WORDS), error, outdated };
}

const byValue = bisector((simplex: Simplex) => Math.fround(simplex.value));

/** Those of some simplices that have entered by a level. */
function Entered(props: { simplices: Simplex[]; places: Point[]; level: number; class: string }) {
  const { simplices, places, level } = props;
  const paths = useMemo(
    () => simplices.map(({ vertices }) => simplexPath(places, vertices)),
    [simplices, places],
  );
  return <path class={props.class} d={paths.slice(0, byValue.right(simplices, level)).join("")} />;
}

/** The edges and triangles. A selected loop shows its cycle, and a selected piece the edge that ends it. */
function Complex({
  explorer: { analysis, level, selection },
  sheet,
}: {
  explorer: CloudExplorer;
  sheet: Sheet;
}) {
  const places = useMemo(() => analysis.points.map((point) => placeOn(sheet, point)), [analysis, sheet]);
  const { cycle, birthSimplex, deathSimplex } = analysis.diagrams[selection?.dimension ?? 0] ?? {};
  const index = selection?.index ?? -1;
  const lit = selection?.dimension === 0 ? [birthSimplex?.[index], deathSimplex?.[index]] : cycle?.[index];
  return (
    <>
      <Entered class="triangles" simplices={analysis.triangles} {...{ places, level }} />
      <Entered class="edges" simplices={analysis.edges} {...{ places, level }} />
      <path
        class="lit"
        d={lit?.map((vertices) => (vertices?.length ? simplexPath(places, vertices) : "")).join("")}
        stroke={kindOf(selection?.dimension ?? 0).color}
      />
    </>
  );
}

interface Props {
  points: PointCloud;
  sheet: Sheet;
  explorer?: CloudExplorer;
  gestures?: Gestures;
}

/** The points, their discs and their complex. Discs mislead where only two of many coordinates are drawn. */
export function CloudView({ points, sheet, explorer, gestures }: Props) {
  const dots = useMemo(() => {
    const places = points.map((point) => placeOn(sheet, point));
    return places.map((_, vertex) => simplexPath(places, [vertex])).join("");
  }, [points, sheet]);
  const isFlat = (points[0]?.length ?? 0) <= 2;
  return (
    <Surface
      width={sheet.width}
      height={sheet.height}
      label="The points, with their discs, edges and triangles at this distance"
      backdrop={null}
      {...gestures}
    >
      <g class="complex">
        {explorer && isFlat && (
          <path class="discs" d={dots} stroke-width={sheet.x(explorer.level) - sheet.x(0)} />
        )}
        {explorer && <Complex explorer={explorer} sheet={sheet} />}
        <path class="dots" d={dots} />
        {points.length === 0 && (
          <text class="hint" x={sheet.width / 2} y={sheet.height / 2}>
            Click to add points
          </text>
        )}
      </g>
    </Surface>
  );
}
