import { useCallback } from "preact/hooks";
import { colorize, HEAT, type Interval, type Values } from "./colors";
import type { Axis } from "./frame";
import { Marker, type Painter, Plot } from "./Plot";

interface Props {
  label: string;
  /** Its first cell is at the lowest x and y. */
  grid: Values;
  range: Interval;
  x: Axis;
  y: Axis;
  marker?: number;
}

export function HeatPlot({ label, grid, range, x, y, marker }: Props) {
  const paint = useCallback<Painter>(
    (context, { x: scale, top, bottom }) => {
      const cells = new OffscreenCanvas(grid.width, grid.height);
      cells.getContext("2d")?.putImageData(colorize(grid, HEAT, range), 0, 0);
      context.imageSmoothingEnabled = false;
      const [first, last] = [scale(Math.min(...x.domain)), scale(Math.max(...x.domain))];
      context.transform(last - first, 0, 0, top - bottom, first, bottom);
      context.drawImage(cells, 0, 0, 1, 1);
    },
    [grid, ...range],
  );
  return (
    <Plot {...{ label, x, y, paint }} clipped>
      {(frame) =>
        marker !== undefined && (
          <g class="on-dark">
            <Marker frame={frame} at={marker} />
          </g>
        )
      }
    </Plot>
  );
}
