import { curveLinear, curveStepAfter, curveStepBefore, line } from "d3-shape";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { type Interval, rangeOf } from "./colors";
import type { Axis, Frame } from "./frame";
import { Legend, type SeriesStyle } from "./legends";
import { Marker, Plot } from "./Plot";

export interface Curve extends SeriesStyle {
  /** Evenly spaced over the plot's `span`. */
  values: ArrayLike<number>;
}

interface Props {
  label: string;
  x: Axis;
  y: Omit<Axis, "domain">;
  curves: readonly Curve[];
  /** The x of the first and last value. The default is the axis's domain. */
  span?: Interval;
  /** A value holds until the next one along the axis. */
  steps?: boolean;
  marker?: number;
  /** For a span that runs beyond the axis. */
  clipped?: boolean;
  children?(frame: Frame): ComponentChildren;
}

function Line({
  frame,
  curve,
  span,
  steps,
}: {
  frame: Frame;
  curve: Curve;
  span: Interval;
  steps?: boolean;
}) {
  const path = useMemo(() => {
    const [first, last] = span.map(frame.x) as [number, number];
    const stepping = last > first ? curveStepAfter : curveStepBefore;
    return line<number>()
      .x((_, index) => first + ((last - first) * index) / (curve.values.length - 1))
      .y((value) => frame.y(value))
      .digits(1)
      .curve(steps ? stepping : curveLinear)(Array.from(curve.values));
  }, [frame, curve.values]);
  return <path class="curve" d={path ?? ""} stroke={curve.color} stroke-dasharray={curve.dashes} />;
}

export function CurvePlot({ label, x, y, curves, span = x.domain, steps, marker, clipped, children }: Props) {
  const [low, high] = rangeOf({ data: [0] }, ...curves.map(({ values }) => ({ data: values })));
  // A curve that runs along an axis could not be told from it.
  const room = 0.05 * (high - low);
  return (
    <>
      <Plot {...{ label, x, clipped }} y={{ ...y, domain: [low - room, high + room] }}>
        {(frame) => (
          <>
            {curves.map((curve) => (
              <Line key={curve.name} {...{ frame, curve, span, steps }} />
            ))}
            {marker !== undefined && <Marker frame={frame} at={marker} />}
            {children?.(frame)}
          </>
        )}
      </Plot>
      {curves.length > 1 && <Legend series={curves} />}
    </>
  );
}
