import { useRef, useState } from "preact/hooks";
import type { Point } from "topoprint";
import type { Gestures } from "../plots/Surface";
import { Choice } from "../ui/controls";
import { SHADES, withStroke } from "./brush";
import { EditButtons, type Edits } from "./edits";
import type { Picture } from "./picture";

const BLACK_AND_WHITE = { ink: "Ink", erase: "Erase", select: "Select" };
const WITH_GREY = { ink: "Ink", wash: "Pale ink", erase: "Erase", select: "Select" };
type Tool = keyof typeof WITH_GREY;

/** Lets the user paint over a picture. Gives the result, the gestures for its surface, and the toolbar. */
export function usePainting(
  original: Picture | undefined,
  edits: Edits<Picture>,
  { paleInk }: { paleInk: boolean },
) {
  const [tool, setTool] = useState<Tool>("ink");
  const end = useRef<Point>(undefined);

  function stroke(from: Point, to: Point) {
    if (!original || tool === "select") return;
    const continues = from !== to && from.x === end.current?.x && from.y === end.current.y;
    edits.change((old) => withStroke(old ?? original, from, to, SHADES[tool]), continues);
    end.current = to;
  }
  const brush: Gestures | undefined =
    tool === "select" ? undefined : { onPick: (at) => stroke(at, at), onDrag: stroke };

  const toolbar = (
    <div class="row toolbar">
      <Choice
        label="Tool"
        value={tool}
        options={(paleInk ? WITH_GREY : BLACK_AND_WHITE) as Record<Tool, string>}
        onChange={setTool}
      />
      <EditButtons
        edits={edits}
        blank={() => original && { ...original, data: original.data.slice().fill(SHADES.erase) }}
      />
    </div>
  );
  return { picture: edits.current ?? original, brush, toolbar };
}
