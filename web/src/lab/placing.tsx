import { useRef, useState } from "preact/hooks";
import type { Point, PointCloud } from "topoprint";
import { nearestIndex } from "../plots/geometry";
import type { Gestures } from "../plots/Surface";
import { Choice } from "../ui/controls";
import { placeOn, type Sheet } from "./clouds";
import { EditButtons, type Edits } from "./edits";

const TOOLS = { place: "Add or move", remove: "Remove" };
/** On the sheet: a fingertip, on a phone. */
const GRAB_DISTANCE = 22;

interface Options {
  /** Beyond this many points, a click adds none. */
  most?: number;
  /** Moves a point to where it may be. */
  confine?(point: number[]): number[];
}

/** Lets the user add, drag and remove points. Gives the result, the gestures for its surface, and the toolbar. */
export function usePlacing(
  original: PointCloud,
  sheet: Sheet,
  edits: Edits<PointCloud>,
  options: Options = {},
) {
  const { most = Infinity, confine = (point) => point } = options;
  const [tool, setTool] = useState<keyof typeof TOOLS>("place");
  const held = useRef<{ index: number; at: Point }>(undefined);
  const points = edits.current ?? original;
  const pointAt = ({ x, y }: Point) => confine([sheet.x.invert(x), sheet.y.invert(y)]);

  function indexAt(at: Point): number | undefined {
    const places = points.map((point) => placeOn(sheet, point));
    const index = nearestIndex(places, at, GRAB_DISTANCE);
    return index < 0 ? undefined : index;
  }

  function onPick(at: Point) {
    const index = indexAt(at);
    held.current = undefined;
    if (tool === "remove") {
      if (index !== undefined) edits.change(() => points.toSpliced(index, 1));
    } else if (index === undefined && points.length < most) {
      edits.change(() => [...points, pointAt(at)]);
      held.current = { index: points.length, at };
    }
  }

  function onDrag(from: Point, to: Point) {
    const grip = held.current?.at.x === from.x && held.current.at.y === from.y ? held.current : undefined;
    const index = grip?.index ?? indexAt(from);
    if (tool === "remove" || index === undefined) return;
    edits.change(
      (old = original) => old.map((point, other) => (other === index ? pointAt(to) : point)),
      grip !== undefined,
    );
    held.current = { index, at: to };
  }

  const toolbar = (
    <div class="row toolbar">
      <Choice
        label={points.length < most ? "Tool" : `Tool (${most} points at most)`}
        value={tool}
        options={TOOLS}
        onChange={setTool}
      />
      <EditButtons edits={edits} blank={() => []} />
    </div>
  );
  const gestures: Gestures = { onPick, onDrag };
  return { points, gestures, toolbar };
}
