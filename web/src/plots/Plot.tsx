import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Point } from "topoprint";
import { Axes } from "./Axes";
import { type Axis, type Frame, useFrame } from "./frame";

export type Painter = (context: CanvasRenderingContext2D, frame: Frame) => void;

interface Props {
  label: string;
  x: Axis;
  y: Axis;
  /** Draws data too many for SVG. It runs again only when it, or the frame, is a new object. */
  paint?: Painter;
  /** Hides what lies beside or below the axes. */
  clipped?: boolean;
  /** Given a place in CSS pixels. */
  onPick?(place: Point, frame: Frame): void;
  /** SVG marks, over the painted data. */
  children?(frame: Frame): ComponentChildren;
}

function Painted({ frame, paint }: { frame: Frame; paint: Painter }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, height] = [frame.width, frame.height].map((side) => Math.round(side * devicePixelRatio));
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    paint(context, frame);
  }, [frame, paint, width]);
  return <canvas ref={canvas} class="layer" width={width} height={height} />;
}

/** Labelled axes that fit their box. Its three layers are apart so that moving a mark redraws no data. */
export function Plot({ label, x, y, paint, clipped, onPick, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const frame = useFrame(element, x, y);
  const axes = useMemo(() => frame && <Axes frame={frame} x={x} y={y} />, [frame, x.label, y.label]);

  const clipPath =
    frame && clipped
      ? `inset(0 ${frame.width - frame.right - 1}px ${frame.height - frame.bottom - 1}px ${frame.left - 1}px)`
      : undefined;

  function pick({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>) {
    const box = currentTarget.getBoundingClientRect();
    if (frame) onPick?.({ x: clientX - box.x, y: clientY - box.y }, frame);
  }

  return (
    <div
      ref={element}
      class={onPick ? "plot pickable" : "plot"}
      role="img"
      aria-label={label}
      {...(onPick && { onClick: pick })}
    >
      <svg class="layer" aria-hidden="true">
        {axes}
      </svg>
      {frame && paint && <Painted frame={frame} paint={paint} />}
      <svg class="layer" style={{ clipPath }} aria-hidden="true">
        {frame && children?.(frame)}
      </svg>
    </div>
  );
}

/** A vertical line at a value of x. */
export function Marker({ frame, at }: { frame: Frame; at: number }) {
  return <path class="marker" d={`M${frame.x(at)} ${frame.top}V${frame.bottom}`} />;
}
