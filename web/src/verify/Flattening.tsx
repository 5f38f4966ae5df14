import { BLUE } from "../plots/colors";
import { GridImage } from "../plots/GridImage";
import { Halo } from "../plots/Halo";
import { SIDES, type Side } from "../ui/pair";
import type { SlotState } from "../ui/slot";
import { Figure } from "../ui/text";
import type { TracedPrint } from "./tasks";

interface Props {
  slots: Record<Side, SlotState>;
  traced: Record<Side, TracedPrint>;
}

/** For each photo of the pair, the finger that was found and the print that was made of it. */
export function Flattening({ slots, traced }: Props) {
  const photos = SIDES.flatMap((side) => {
    const [{ picture }, { photo }] = [slots[side], traced[side]];
    return picture && photo ? { name: side.toUpperCase(), ...picture, ...photo } : [];
  });
  if (photos.length === 0) return null;
  return (
    <div class="card">
      <Figure
        title="First, find the finger and flatten it"
        note="The fingertip is cut out, its curve unrolled and its light evened, and its ridges give the scale. A photo mirrors the print that the finger leaves, and a front camera may mirror it again, so both ways round are tried."
      >
        <div class="quartet flattening">
          {photos.map(({ name, grid, preview, outline, flattened, mirrored }) => {
            const points = outline.map(({ x, y }) => `${x},${y}`).join(" ");
            return [
              <Figure key="found" title={`${name}: the finger`}>
                <GridImage grid={preview} label={`The outline of the finger in photo ${name}`}>
                  <Halo color={BLUE}>
                    <polygon points={points} transform={`scale(${preview.width / grid.width})`} />
                  </Halo>
                </GridImage>
              </Figure>,
              <Figure key="flat" title={`${name}: its print${mirrored ? ", mirrored" : ""}`}>
                <GridImage grid={flattened} label={`The flattened print of photo ${name}`} />
              </Figure>,
            ];
          })}
        </div>
      </Figure>
    </div>
  );
}
