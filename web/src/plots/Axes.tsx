import { format } from "d3-format";
import type { Axis, Frame, Scale } from "./frame";

/** On average, in em, in a wide typeface. */
const LETTER_WIDTH = 0.54;

/** The characters of a tick that fit the margin, apart from its sign and its point. */
const TICK_LENGTH = 4;

/** The plainest way to write ticks that is short and tells them apart. They may be counted from a `base`. */
function notationOf(values: number[]) {
  const [first = 0] = values;
  const lastResort = { base: first, text: format(".3~s") };
  const plainer = [
    { base: 0, text: format("~g") },
    { base: 0, text: format("~s") },
    { base: first, text: format(".3~r") },
  ];
  const fits = ({ base, text }: typeof lastResort) => {
    const texts = values.map((value) => text(value - base));
    return (
      new Set(texts).size === texts.length &&
      texts.every((one) => one.replace(/[−.]/g, "").length <= TICK_LENGTH)
    );
  };
  return plainer.find(fits) ?? lastResort;
}

function ticksOf(axis: Axis, scale: Scale, room: number) {
  const wanted = Math.max(2, Math.floor(room));
  const keep = {
    linear: () => true,
    log: (value: number) => /^1e/.test(value.toExponential()),
    count: Number.isInteger,
    short: Number.isInteger,
    none: () => false,
  }[axis.kind ?? "linear"];
  const [first, last] = axis.domain;
  const isPast = (value: number) => (value - (axis.lastTick ?? last)) * (last - first) > 0;
  const values = scale
    .ticks(axis.kind === "log" ? undefined : wanted)
    .filter((value) => keep(value) && !isPast(value));
  const { base, text } = axis.format ? { base: 0, text: axis.format } : notationOf(values);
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
