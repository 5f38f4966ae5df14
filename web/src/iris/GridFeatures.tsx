import { maxIndex, range } from "d3-array";
import { useState } from "preact/hooks";
import type { Grid, Point } from "topoprint";
import { BLUE, HEAT, MASK, ORANGE, rangeOf } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { Halo } from "../plots/Halo";
import { ColorBar } from "../plots/legends";
import { Surface } from "../plots/Surface";
import { useLiveTask } from "../state/task";
import { Problem } from "../ui/Problem";
import { Figure } from "../ui/text";
import { engine } from "../worker/pool";
import { CellDetail } from "./CellDetail";

const MAPS = [
  { key: "betti0", title: "Pieces, β₀", unit: "Pieces" },
  { key: "betti1", title: "Holes, β₁", unit: "Holes" },
  { key: "ratio", title: "Their ratio, β₁ / β₀", unit: "Holes for each piece" },
] as const;

/** The heat maps of one strip under one grid, and a close look at one cell. */
export function GridFeatures({ strip, grid }: { strip: Grid; grid: string }) {
  const { value: features, error } = useLiveTask(() => engine.irisFeatures(strip, { grid }), [strip, grid]);
  // As shares of the strip's sides, so that the choice survives a change of grid.
  const [chosen, setChosen] = useState<Point>();
  const { width: columns = 1, height: rows = 1 } = features?.betti0 ?? {};
  const mostHoles = features ? maxIndex(features.betti1.data) : 0;
  const column = chosen ? Math.floor(chosen.x * columns) : mostHoles % columns;
  const row = Math.floor(chosen ? chosen.y * rows : mostHoles / columns);
  const { value: cell } = useLiveTask(
    () => features && engine.inspectCell(features.foreground, row, column, `${rows}x${columns}`),
    [features, row, column],
  );
  if (!features) return <Problem error={error} />;

  const { width, height } = features.foreground;
  const surface = {
    width,
    height,
    onPick: ({ x, y }: Point) => setChosen({ x: (x + 0.5) / width, y: (y + 0.5) / height }),
  };
  const [cellWidth, cellHeight] = [width / columns, height / rows];
  const outline = `M${column * cellWidth - 0.5} ${row * cellHeight - 0.5}h${cellWidth}v${cellHeight}h${-cellWidth}z`;
  const highlight = (
    <Halo color={ORANGE}>
      <path d={outline} />
    </Halo>
  );
  const lines = [
    ...range(1, columns).map((index) => `M${index * cellWidth - 0.5} -0.5v${height}`),
    ...range(1, rows).map((index) => `M-0.5 ${index * cellHeight - 0.5}h${width}`),
  ];

  return (
    <div class="iris-features">
      <div class="card stack">
        <Figure
          title="Dark pixels"
          note="Click a cell here or in any map. Angle runs across, and the pupil is at the top."
        >
          <Surface
            {...surface}
            label="The strip’s dark pixels"
            backdrop={<GridRaster grid={features.foreground} ramp={MASK} range={[0, 1]} />}
          >
            <path class="cell-lines hairline" stroke={BLUE} d={lines.join("")} />
            {highlight}
          </Surface>
        </Figure>
        {MAPS.map(({ key, title, unit }) => {
          const values = rangeOf({ data: [0] }, features[key]);
          return (
            <Figure key={key} title={title}>
              <Surface
                {...surface}
                label={`Heat map: ${title}`}
                backdrop={<GridRaster grid={features[key]} ramp={HEAT} range={values} blocky />}
              >
                {highlight}
              </Surface>
              <ColorBar ramp={HEAT} range={values} label={unit} />
            </Figure>
          );
        })}
      </div>
      {cell && <CellDetail cell={cell} />}
    </div>
  );
}
