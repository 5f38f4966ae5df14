import { useMemo } from "preact/hooks";
import { colorize, displayRange, GRAYSCALE, type Interval, type Ramp, type Values } from "./colors";
import { Raster } from "./Raster";
import { Surface, type SurfaceProps } from "./Surface";

interface Coloring {
  grid: Values;
  ramp?: Ramp;
  /** The values at the ends of the ramp. */
  range?: Interval;
  blocky?: boolean;
}

export function GridRaster({ grid, ramp = GRAYSCALE, range, blocky }: Coloring) {
  const image = useMemo(
    () => colorize(grid, ramp, range ?? displayRange(grid)),
    [grid, ramp, range?.[0], range?.[1]],
  );
  return <Raster image={image} blocky={blocky} />;
}

export function GridImage(props: Coloring & Omit<SurfaceProps, "width" | "height" | "backdrop">) {
  const { grid, ramp, range, blocky, ...surface } = props;
  const backdrop = <GridRaster {...{ grid, ramp, range, blocky }} />;
  return <Surface width={grid.width} height={grid.height} backdrop={backdrop} {...surface} />;
}
