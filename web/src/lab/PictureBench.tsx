import { useMemo } from "preact/hooks";
import { displayRange } from "../plots/colors";
import { Slider } from "../ui/controls";
import * as format from "../ui/format";
import { Problem } from "../ui/Problem";
import { Working } from "../ui/text";
import type { Edits } from "./edits";
import { type Adjustable, Plots } from "./Plots";
import { usePainting } from "./painting";
import { holdsFloats, type Picture } from "./picture";
import { usePictureExplorer } from "./picture-explorer";
import { PictureSelection, SetView, SliceSlider } from "./SetView";
import { Counts, ThresholdSlider } from "./Threshold";
import type { Content } from "./tasks";

type Opened = Extract<Content, { picture: Picture }>;

interface Props extends Adjustable {
  opened: Opened;
  /** Only the canvas has them. */
  edits: Edits<Picture>;
  paintable: boolean;
}

/** Takes in both inks. Otsu's threshold would shift with every stroke. */
const CANVAS_DARK = 128;

function SizeNote({ picture: { width, height, depth = 1 }, fullSize }: Opened) {
  if (depth > 1) return <>{`${width} × ${height} × ${depth} voxels, analysed as one volume.`}</>;
  if (!fullSize) return <>{`${width} × ${height} px.`}</>;
  return (
    <strong>
      Averaged down from {fullSize.width} × {fullSize.height} px to {width} × {height} px. For more than 16
      megapixels at full size, run <code>topoprint diagram</code>.
    </strong>
  );
}

/** The linked views of one picture or stack. */
export function PictureBench({ opened, edits, paintable, settings, adjust }: Props) {
  const { filtration, complex, direction } = settings;
  const dark = settings.dark ?? (paintable ? CANVAS_DARK : undefined);
  const { picture = opened.picture, brush, toolbar } = usePainting(opened.picture, edits, { paleInk: true });
  const { explorer, error, outdated } = usePictureExplorer(
    picture,
    { filtration, complex, superlevel: direction === "superlevel", threshold: dark },
    {
      level: settings.level ?? (paintable && filtration === "gray" ? CANVAS_DARK : undefined),
      setLevel: (level) => adjust({ level }),
      minPersistence: settings.min,
      fit: !paintable,
    },
  );
  const [darkest, lightest] = useMemo(() => displayRange(opened.picture), [opened]);
  const cut = dark ?? explorer?.analysis.otsu ?? darkest;

  return (
    <div class="workbench" aria-busy={outdated}>
      <div class="card stack">
        {paintable && toolbar}
        <div class="stack in-view">
          {explorer || error ? (
            <SetView picture={picture} explorer={explorer} brush={paintable ? brush : undefined} />
          ) : (
            <Working />
          )}
          {explorer && <ThresholdSlider explorer={explorer} />}
        </div>
        {explorer && (
          <>
            <SliceSlider explorer={explorer} />
            <Counts explorer={explorer} euler={explorer.analysis.euler} />
            <PictureSelection explorer={explorer} />
          </>
        )}
        <Problem error={error} />
        {filtration !== "gray" && (
          <Slider
            label="Pixels count as dark up to"
            text={`grey ${format.level(cut)}${dark === undefined ? " (Otsu’s choice)" : ""}`}
            min={darkest}
            max={lightest}
            step={holdsFloats(picture) ? (lightest - darkest) / 256 : 1}
            value={cut}
            onChange={(value) => adjust({ dark: value })}
          />
        )}
        <p class="note extra">
          <SizeNote {...opened} /> The set is shown dark.{" "}
          {(picture.depth ?? 1) > 1
            ? "Click a bar or a point to go to the slice where it is born."
            : "Click a piece, a hole, a bar or a point to light it up everywhere."}{" "}
          The <a href="#/learn">lessons</a> explain each plot.
        </p>
      </div>
      {explorer && (
        <Plots
          {...{ explorer, settings, adjust }}
          persistence={explorer.analysis.persistence}
          euler={explorer.analysis.euler}
        />
      )}
    </div>
  );
}
