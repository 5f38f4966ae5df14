import type { ComponentChildren } from "preact";
import type { Point } from "topoprint";
import { Surface } from "../plots/Surface";
import { SIDES, type Side } from "../ui/pair";

/** Two square panels in one coordinate system, so that a line can run from one to the other. */
const PANEL = 300;
const GAP = 12;
const LEFT = { a: 0, b: PANEL + GAP };
const WIDTH = 2 * PANEL + GAP;

/** From a place in a picture of this size to its place when the picture is centred in a panel. */
export function panelPlacer(side: Side, size: { width: number; height: number }): (place: Point) => Point {
  const scale = PANEL / Math.max(size.width, size.height);
  const left = LEFT[side] + (PANEL - scale * size.width) / 2;
  const top = (PANEL - scale * size.height) / 2;
  return ({ x, y }) => ({ x: left + scale * (x + 0.5) - 0.5, y: top + scale * (y + 0.5) - 0.5 });
}

interface Props {
  label: string;
  pictures: Record<Side, ComponentChildren>;
  onHover?(place: Point): void;
  children: ComponentChildren;
}

export function SideBySide({ label, pictures, onHover, children }: Props) {
  const backdrop = SIDES.map((side) => (
    <div key={side} class="panel" style={{ left: `${(100 * LEFT[side]) / WIDTH}%` }}>
      {pictures[side]}
      <span class="tag">{side.toUpperCase()}</span>
    </div>
  ));
  return (
    <div class="side-by-side">
      <Surface width={WIDTH} height={PANEL} {...{ label, backdrop, onHover }}>
        {children}
      </Surface>
    </div>
  );
}
