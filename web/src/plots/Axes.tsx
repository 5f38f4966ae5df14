import { format } from "d3-format";
import type { Axis, Frame, Scale } from "./frame";

/** On average, in em, in a wide typeface. */
const LETTER_WIDTH = 0.54;

function ticksOf(axis: Axis, scale: Scale, room: number) {
  const wanted = Math.max(2, Math.floor(room));
  const keep = {
    linear: () => true,
    log: (value: number) => /^1e/.test(value.toExponential()),
    count: Number.isInteger,
    short: Number.isInteger,
    none: () => false,
  }[axis.kind ?? "linear"];
  const values = scale.ticks(axis.kind === "log" ? undefined : wanted).filter(keep);
  const short = format(values.some((value) => Math.abs(value) >= 1e4) ? "~s" : "~g");
  // Ticks that differ only after many digits are given from the first, which the label then names.
  const base = axis.format || new Set(values.map(short)).size === values.length ? 0 : (values[0] ?? 0);
  const text = axis.format ?? (base ? format(".3~g") : short);
  return {
    label: base ? `${axis.label}, less ${base}` : axis.label,
    ticks: values.map((value) => ({ at: scale(value), text: text(value - base) })),
  };
}

export function Axes({ frame, x, y }: { frame: Frame; x: Axis; y: Axis }) {
  const { left, right, top, bottom, em } = frame;
  const { ticks: across, label: xLabel } = ticksOf(x, frame.x, (right - left) / (4.5 * em));
  const { ticks: up, label: yLabel } = ticksOf(y, frame.y, (bottom - top) / (3.5 * em));
  // On a short plot, a long label moves down, and then shrinks, to stay whole.
  const size = Math.min(em, frame.height / (LETTER_WIDTH * yLabel.length));
  const middle = Math.max((top + bottom) / 2, (LETTER_WIDTH * size * yLabel.length) / 2);
  return (
    <g class="axes">
      <path class="grid" d={up.map(({ at }) => `M${left} ${at}H${right}`).join("")} />
      <path
        class="spine"
        d={`M${left} ${bottom}H${right}${across.map(({ at }) => `M${at} ${bottom}v4`).join("")}`}
      />
      {across.map(({ at, text }) => (
        <text key={at} x={at} y={bottom + 1.35 * em} text-anchor="middle">
          {text}
        </text>
      ))}
      {up.map(({ at, text }) => (
        <text key={at} x={left - 0.45 * em} y={at + 0.35 * em} text-anchor="end">
          {text}
        </text>
      ))}
      <text x={(left + right) / 2} y={bottom + 2.75 * em} text-anchor="middle">
        {xLabel}
      </text>
      <text transform={`translate(${em} ${middle}) rotate(-90)`} font-size={size} text-anchor="middle">
        {yLabel}
      </text>
    </g>
  );
}
