import type { ComponentChild } from "preact";

/** One SVG shape as an outline, drawn first in white so that it shows on dark and light pixels alike. */
export function Halo({ color, children }: { color: string; children: ComponentChild }) {
  return (
    <g class="halo" stroke={color}>
      {children}
      {children}
    </g>
  );
}
