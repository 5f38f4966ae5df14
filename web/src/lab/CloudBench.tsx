import { useId, useMemo, useState } from "preact/hooks";
import type { PointCloud } from "topoprint";
import { plural } from "../ui/format";
import { Problem } from "../ui/Problem";
import { CloudView, useCloudExplorer } from "./CloudView";
import { sheetAround } from "./clouds";
import type { Edits } from "./edits";
import { type Adjustable, Plots } from "./Plots";
import { usePlacing } from "./placing";
import { Selection } from "./Selection";
import { Counts, ThresholdSlider } from "./Threshold";

interface Props extends Adjustable {
  opened: { points: PointCloud; columns?: string[] };
  edits: Edits<PointCloud>;
  onTable(text: string): void;
}

/** For phones, where nothing can be pasted onto the page itself. */
function TableField({ onTable }: Pick<Props, "onTable">) {
  const [text, setText] = useState("");
  const id = useId();
  return (
    <details class="extra">
      <summary>Type or paste points</summary>
      <div class="field">
        <label for={id}>One point a line, as CSV or from a spreadsheet</label>
        <textarea id={id} rows={5} value={text} onInput={(event) => setText(event.currentTarget.value)} />
        <button type="button" onClick={() => onTable(text)}>
          Use these points
        </button>
      </div>
    </details>
  );
}

/** The linked views of a point cloud. Only one with two coordinates can be edited. */
export function CloudBench({ opened, edits, settings, adjust, onTable }: Props) {
  const sheet = useMemo(() => sheetAround(opened.points), [opened]);
  const coordinates = opened.points[0]?.length ?? 0;
  const { points, gestures, toolbar } = usePlacing(opened.points, sheet, edits);
  const { explorer, error, outdated } = useCloudExplorer(points, {
    level: settings.level,
    setLevel: (level) => adjust({ level }),
    minPersistence: settings.min,
  });
  return (
    <div class="workbench" aria-busy={outdated}>
      <div class="card stack">
        {coordinates === 2 && toolbar}
        <div class="stack in-view">
          <CloudView {...{ points, sheet, explorer }} gestures={coordinates === 2 ? gestures : undefined} />
          {explorer && <ThresholdSlider explorer={explorer} />}
        </div>
        {explorer && <Counts explorer={explorer} />}
        {explorer && <Selection explorer={explorer} />}
        <Problem error={error} />
        <p class="note extra">
          The Vietoris-Rips complex of {plural(points.length, "point")}
          {opened.columns && <bdi>, read from {opened.columns.join(", ")}</bdi>}.
          {coordinates > 2 && ` Distances use all ${coordinates} coordinates, and the first two are drawn.`}
          {explorer?.analysis.isDrawnWhole === false &&
            " With this many points, only the shorter edges are drawn, and no triangles."}{" "}
          About 1,000 points fit; for more, use Ripser. A <a href="#/learn/points">lesson</a> explains it.
        </p>
        <TableField onTable={onTable} />
      </div>
      {explorer && <Plots {...{ explorer, settings, adjust }} />}
    </div>
  );
}
