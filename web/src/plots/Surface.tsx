import type {
  ComponentChildren,
  TargetedKeyboardEvent,
  TargetedMouseEvent,
  TargetedPointerEvent,
} from "preact";
import { useRef, useState } from "preact/hooks";
import type { Point } from "topoprint";
import { clamp } from "./geometry";

export interface Gestures {
  /** A click, a tap, or Enter or Space at the keyboard's cursor. */
  onPick?(place: Point): void;
  /** The pointer moved while down, or an arrow key was pressed with Shift. */
  onDrag?(from: Point, to: Point): void;
  /** The pointer or the keyboard's cursor moved. */
  onHover?(place: Point): void;
}

export interface SurfaceProps extends Gestures {
  /** In pixels, whose centres are at whole numbers. */
  width: number;
  height: number;
  label: string;
  /** The layers of pixels. */
  backdrop: ComponentChildren;
  /** SVG marks over them, in the same coordinates. */
  children?: ComponentChildren;
}

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How many key presses cross the longer side. */
const KEY_STEPS = 64;
/** A single row or column of pixels is stretched to stay visible. */
const WIDEST_ASPECT = 16;

/** A picture with marks on it. Whatever a pointer can do on it, a cursor moved by the arrow keys can too. */
export function Surface({ width, height, label, backdrop, children, onPick, onDrag, onHover }: SurfaceProps) {
  const [cursor, setCursor] = useState<Point>();
  const held = useRef<Point>(undefined);
  const inside = (x: number, y: number) => ({
    x: clamp(Math.round(x), 0, width - 1),
    y: clamp(Math.round(y), 0, height - 1),
  });
  const key = inside(cursor?.x ?? width / 2, cursor?.y ?? height / 2);

  function placeOf({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Point {
    const box = currentTarget.getBoundingClientRect();
    return inside(
      ((clientX - box.x) / box.width) * width - 0.5,
      ((clientY - box.y) / box.height) * height - 0.5,
    );
  }

  function release({ isPrimary }: PointerEvent) {
    if (isPrimary) held.current = undefined;
  }

  const interaction = (onPick || onDrag || onHover) && {
    role: "application" as const,
    tabIndex: 0,
    "aria-description": `Arrow keys move a cursor and Enter acts there.${onDrag ? " Hold Shift to drag." : ""}`,
    // Where a finger can scroll the page, only a whole tap picks. A second finger does nothing.
    onClick: (event: TargetedMouseEvent<HTMLElement>) => onDrag || onPick?.(placeOf(event)),
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      if (event.button !== 0 || !event.isPrimary) return;
      if (!onDrag) return onHover?.(placeOf(event));
      event.currentTarget.setPointerCapture(event.pointerId);
      held.current = placeOf(event);
      onPick?.(held.current);
    },
    onPointerMove(event: TargetedPointerEvent<HTMLElement>) {
      if (!event.isPrimary) return;
      const place = placeOf(event);
      if (!held.current) return onHover?.(place);
      onDrag?.(held.current, place);
      held.current = place;
    },
    onPointerUp: release,
    onPointerCancel: release,
    onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
      const arrow = ARROWS[event.key];
      if (!arrow && event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      if (!arrow) return (onPick ?? onHover)?.(key);
      const step = Math.ceil(Math.max(width, height) / KEY_STEPS);
      const next = inside(key.x + step * arrow.x, key.y + step * arrow.y);
      setCursor(next);
      if (event.shiftKey && onDrag) onDrag(key, next);
      else onHover?.(next);
    },
  };

  return (
    <div
      class={onDrag ? "surface draggable" : "surface"}
      style={{ "--aspect": clamp(width / height, 1 / WIDEST_ASPECT, WIDEST_ASPECT) }}
      role="img"
      aria-label={label}
      {...interaction}
    >
      {backdrop}
      <svg
        class="layer marks"
        viewBox={`-0.5 -0.5 ${width} ${height}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        {children}
        {interaction && <path class="key-cursor" d={`M${key.x} -0.5v${height}M-0.5 ${key.y}h${width}`} />}
      </svg>
    </div>
  );
}
