import { cross, group, sum } from "d3-array";
import type { ComponentChildren } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import type { Bars, Point } from "topoprint";
import { count } from "../ui/format";
import type { Interval } from "./colors";
import {
  type Hit,
  hitsIn,
  hitsNear,
  type Place,
  type Placement,
  placementOf,
  placeOf,
} from "./diagram-places";
import type { Frame } from "./frame";
import { Legend, type SeriesStyle } from "./legends";
import { type Painter, Plot } from "./Plot";

interface DiagramSeries extends SeriesStyle {
  bars: Bars;
}

type PlacedSeries = DiagramSeries & Placement;

interface Props {
  label: string;
  series: readonly DiagramSeries[];
  /** From the first level to the last, so it runs downwards for a superlevel filtration. */
  span: Interval;
  /** The default is `span`. */
  deathSpan?: Interval;
  unit: string;
  /** Leaves a row at the top for pairs that never die. */
  endless?: boolean;
  selected?: Hit;
  /** Given the point nearest to a click, or nothing if none is near. Points in one place take turns. */
  onPick?(hit: Hit | undefined): void;
  children?(frame: Frame): ComponentChildren;
}

/** Of the span: before the first level, and after the last for the endless row. */
const PADDING = { before: 0.04, after: 0.16 };
/** With more points than this, shapes cannot be told apart and plain squares are faster. */
const CROWD = 3000;
/** With more places than this, their counts would cover each other. */
const MOST_COUNTED = 80;

function paintPoints(
  context: CanvasRenderingContext2D,
  frame: Frame,
  { bars, color, shape, places }: PlacedSeries,
) {
  const radius = frame.em * (places.length > 300 ? 0.15 : bars.birth.length > 30 ? 0.24 : 0.36);
  context.fillStyle = color;

  context.globalAlpha = places.length > CROWD ? 0.5 : 0.8;
  for (const { x, y } of places) {
    if (places.length > CROWD) {
      context.fillRect(x - 1, y - 1, 2, 2);
      continue;
    }
    context.beginPath();
    if (shape === "diamond") {
      const reach = 1.3 * radius;
      context.moveTo(x, y - reach);
      context.lineTo(x + reach, y);
      context.lineTo(x, y + reach);
      context.lineTo(x - reach, y);
    } else if (shape === "square") context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }
}

/** Beside each place that holds several pairs, a line for each series there. No count covers a point or a count. */
function paintCounts(context: CanvasRenderingContext2D, { em, width }: Frame, series: PlacedSeries[]) {
  const all = series.flatMap(({ color, places }) => places.map((place) => ({ ...place, color })));
  const taken = all.map(({ x, y }) => ({ left: x - 0.3 * em, right: x + 0.3 * em, y, half: 0.3 * em }));
  Object.assign(context, {
    font: `600 ${em}px system-ui, sans-serif`,
    textBaseline: "middle",
    globalAlpha: 1,
  });
  for (const here of group(all, ({ cell }) => cell).values()) {
    // Beside a heap of points, the count of one place would pass for that of the heap.
    const touches = (a: Place, b: Place) => a.cell !== b.cell && Math.hypot(a.x - b.x, a.y - b.y) < 0.5 * em;
    if (sum(here, ({ pairs }) => pairs) === 1 || cross(here, all, touches).includes(true)) continue;
    here.forEach(({ x, y, pairs, color }, line) => {
      const [text, left] = [`×${count(pairs)}`, x + 0.8 * em];
      // The space after it tells which point it belongs to.
      const box = {
        left,
        right: left + context.measureText(text).width + em,
        y: y + line * em,
        half: 0.45 * em,
      };
      const covers = taken.some(
        (other) =>
          other.right > left && other.left < box.right && Math.abs(other.y - box.y) < other.half + box.half,
      );
      if (covers || box.right - em > width) return;
      taken.push(box);
      context.fillStyle = color;
      context.fillText(text, left, box.y);
    });
  }
}

const turnOf = (hits: Hit[], hit: Hit | undefined) =>
  hits.findIndex(({ series, index }) => series === hit?.series && index === hit.index);

/** A ring about the selected point, which says so if others lie under it. */
function Selected({ placed, hit, frame }: { placed: PlacedSeries[]; hit: Hit; frame: Frame }) {
  const { bars, cells } = placed[hit.series] ?? {};
  const place = placeOf(frame, bars?.birth[hit.index] ?? 0, bars?.death[hit.index] ?? 0);
  const text = useMemo(() => {
    const hits = hitsIn(placed, cells?.[hit.index]);
    return (
      hits.length > 1 && `${count(turnOf(hits, hit) + 1)} of ${count(hits.length)} here; click for the next`
    );
  }, [cells, hit.index]);
  return (
    <>
      <circle class="marker" cx={place.x} cy={place.y} r={0.7 * frame.em} />
      <text class="emphasis" x={frame.right} y={frame.bottom - 0.5 * frame.em} text-anchor="end">
        {text}
      </text>
    </>
  );
}

const padded = ([first, last]: Interval, after: number): Interval => [
  first - PADDING.before * (last - first),
  last + after * (last - first),
];

/** Places the pairs once for each frame, for the drawing and for every click. */
function usePlacing(series: readonly DiagramSeries[]): (frame: Frame) => PlacedSeries[] {
  return useMemo(
    () => {
      let last: { frame: Frame; placed: PlacedSeries[] } | undefined;
      return (frame) => {
        if (last?.frame !== frame)
          last = { frame, placed: series.map((one) => ({ ...one, ...placementOf(one.bars, frame) })) };
        return last.placed;
      };
    },
    series.map(({ bars }) => bars),
  );
}

export function DiagramPlot(props: Props) {
  const { label, series, span, deathSpan = span, unit, endless, selected, onPick, children } = props;
  const [first, last] = span;
  const placedIn = usePlacing(series);
  const paint = useCallback<Painter>(
    (context, frame) => {
      const placed = placedIn(frame);
      for (const one of placed) paintPoints(context, frame, one);
      if (onPick && sum(placed, ({ places }) => places.length) <= MOST_COUNTED)
        paintCounts(context, frame, placed);
    },
    [placedIn],
  );
  function pick(place: Point, frame: Frame) {
    const hits = hitsNear(placedIn(frame), place, frame);
    onPick?.(hits[(turnOf(hits, selected) + 1) % hits.length]);
  }
  return (
    <>
      <Plot
        label={label}
        x={{ label: `Birth (${unit})`, domain: padded(span, PADDING.before) }}
        y={{
          label: `Death (${unit})`,
          domain: padded(deathSpan, endless ? PADDING.after : PADDING.before),
          // A tick in the endless row would give its points a death.
          lastTick: endless ? deathSpan[1] : undefined,
          kind: deathSpan[0] === 0 && deathSpan[1] >= 3 && deathSpan[1] < 80 ? "short" : "linear",
        }}
        paint={paint}
        clipped
        onPick={onPick && pick}
      >
        {(frame) => {
          const { x, y, left, right, em } = frame;
          const never = placeOf(frame, first, Infinity).y;
          return (
            <>
              <path class="guide" d={`M${x(first)} ${y(first)}L${x(last)} ${y(last)}`} />
              {endless && <path class="guide dashed" d={`M${left} ${never}H${right}`} />}
              {endless && (
                <text x={right} y={never - 0.3 * em} text-anchor="end">
                  never dies
                </text>
              )}
              {children?.(frame)}
              {selected && <Selected placed={placedIn(frame)} frame={frame} hit={selected} />}
            </>
          );
        }}
      </Plot>
      <Legend series={series} />
    </>
  );
}
