import { number } from "../ui/format";
import type { Interval, Ramp } from "./colors";

/** How a series is drawn. Shape or dashes tell series apart where colour cannot. */
export interface SeriesStyle {
  name: string;
  color: string;
  shape?: keyof typeof SHAPES;
  dashes?: string;
}

const SHAPES = {
  circle: "M6 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  ring: "M5.5 6a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0m2 0a2.5 2.5 0 1 1 5 0a2.5 2.5 0 1 1-5 0",
  diamond: "M10 1l5 5-5 5-5-5z",
  square: "M5 1h10v10H5z",
};

function Swatch({ style: { color, shape, dashes } }: { style: SeriesStyle }) {
  return (
    <svg class="swatch" viewBox="0 0 20 12" aria-hidden="true">
      {shape ? (
        <path d={SHAPES[shape]} fill={color} stroke="var(--edge)" stroke-width="0.5" />
      ) : (
        <path d="M0 6h20" stroke={color} stroke-width="2.5" stroke-dasharray={dashes} />
      )}
    </svg>
  );
}

export function Legend({ series }: { series: readonly SeriesStyle[] }) {
  return (
    <ul class="legend">
      {series.map((style) => (
        <li key={style.name}>
          <Swatch style={style} />
          {style.name}
        </li>
      ))}
    </ul>
  );
}

export function ColorBar({
  ramp,
  range: [low, high],
  label,
}: {
  ramp: Ramp;
  range: Interval;
  label: string;
}) {
  return (
    <p class="legend color-bar">
      {label}
      <span>
        {number(low)}
        <span style={{ background: `linear-gradient(to right, ${ramp.stops.join()})` }} />
        {number(high)}
      </span>
    </p>
  );
}
