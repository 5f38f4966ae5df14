import { max } from "d3-array";
import type { ScoreHistogram } from "topoprint";
import { percent } from "../ui/format";
import { BLUE, ORANGE } from "./colors";
import type { Frame } from "./frame";
import { clamp } from "./geometry";
import { Legend, type SeriesStyle } from "./legends";
import { Marker, Plot } from "./Plot";

const GENUINE: SeriesStyle = { name: "Same finger (genuine)", color: BLUE };
const IMPOSTOR: SeriesStyle = { name: "Different fingers (impostor)", color: ORANGE, dashes: "4 2" };

export function ScoreLegend({ subject = "finger" }: { subject?: string }) {
  const series = [IMPOSTOR, GENUINE].map((style) => ({
    ...style,
    name: style.name.replace("finger", subject),
  }));
  return <Legend series={series} />;
}

function Bins(props: { frame: Frame; histogram: ScoreHistogram; shares: number[]; style: SeriesStyle }) {
  const { frame, histogram, shares, style } = props;
  const edge = (index: number) =>
    frame.x(histogram.low + ((histogram.high - histogram.low) * index) / shares.length);
  const tops = shares.map((share, index) => `V${frame.y(share)}H${edge(index + 1)}`).join("");
  const { color, dashes } = style;
  return (
    <path
      class="bins"
      d={`M${edge(0)} ${frame.bottom}${tops}V${frame.bottom}`}
      fill={color}
      stroke={color}
      stroke-dasharray={dashes}
    />
  );
}

interface Props {
  label: string;
  histogram: ScoreHistogram;
  /** A score to point at. One beyond the histogram is shown at its edge. */
  mark?: { score: number; text: string };
}

/** How a method scores pairs of one finger, and pairs of two. */
export function ScorePlot({ label, histogram, mark }: Props) {
  const { low, high, genuine, impostor } = histogram;
  const tallest = max([...genuine, ...impostor]) || 1;
  return (
    <Plot
      label={label}
      x={{ label: "Score (higher is more alike)", domain: [low, high] }}
      y={{ label: "Share of pairs", domain: [0, 1.2 * tallest], format: percent }}
    >
      {(frame) => {
        const at = clamp(mark?.score ?? low, low, high);
        const onRight = at > (low + high) / 2;
        return (
          <>
            <Bins frame={frame} histogram={histogram} shares={impostor} style={IMPOSTOR} />
            <Bins frame={frame} histogram={histogram} shares={genuine} style={GENUINE} />
            {mark && <Marker frame={frame} at={at} />}
            {mark && (
              <text
                class="emphasis"
                x={frame.x(at) + (onRight ? -5 : 5)}
                y={frame.top + 0.8 * frame.em}
                text-anchor={onRight ? "end" : "start"}
              >
                {mark.score < low ? `← ${mark.text}` : mark.score > high ? `${mark.text} →` : mark.text}
              </text>
            )}
          </>
        );
      }}
    </Plot>
  );
}
