import type { Capture } from "topoprint";
import { BLUE, GREY, WHITE } from "../plots/colors";
import type { Picture } from "../worker/pictures";

/** The side of a box's number, as a share of the picture's longer side. */
const LABEL = 0.075;

interface Props {
  picture: Picture;
  fingers: Capture[];
  chosen: Capture | undefined;
}

/** Numbered boxes around the fingers of an image, as marks on its preview. */
export function FingerBoxes({ picture: { grid, preview }, fingers, chosen }: Props) {
  const side = LABEL * Math.max(grid.width, grid.height);
  return (
    <g transform={`scale(${preview.width / grid.width})`} font-size={0.8 * side} text-anchor="middle">
      {fingers.map((finger, index) => {
        const { corner, width, height } = finger;
        const color = finger === chosen ? BLUE : GREY;
        return (
          <g
            key={index}
            class={finger === chosen ? "finger-box chosen" : "finger-box"}
            transform={`translate(${corner.x} ${corner.y})`}
          >
            <rect class="hairline" {...{ width, height }} fill="none" stroke={color} />
            <rect width={side} height={side} fill={color} />
            <text x={side / 2} y={0.78 * side} fill={WHITE}>
              {index + 1}
            </text>
          </g>
        );
      })}
    </g>
  );
}
