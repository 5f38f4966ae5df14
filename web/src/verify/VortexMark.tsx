import type { Point } from "topoprint";

interface Props {
  at: Point;
  direction: number;
  radius: number;
  color: string;
  hollow?: boolean;
}

/** A dot, with a tail towards the side that has one ridge more. */
export function VortexMark({ at: { x, y }, direction, radius, color, hollow }: Props) {
  const tail = `M${x} ${y}l${3.2 * radius * Math.cos(direction)} ${3.2 * radius * Math.sin(direction)}`;
  return (
    <g class="vortex" transform-origin={`${x} ${y}`} stroke-width={0.4 * radius}>
      <path d={tail} stroke="#fff" stroke-width={0.85 * radius} />
      <path d={tail} stroke={color} />
      <circle cx={x} cy={y} r={radius} fill={hollow ? "#fff" : color} stroke={hollow ? color : "#fff"} />
    </g>
  );
}
