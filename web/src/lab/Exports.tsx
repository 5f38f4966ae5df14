import { useState } from "preact/hooks";
import type { Bars, Persistence } from "topoprint";
import { Select } from "../ui/controls";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { engine } from "../worker/pool";
import { bettiName } from "./Curves";
import { type Explorer, kindOf, type Linked } from "./explorer";
import { DEFAULT_BLUR, VECTOR_SIZES, vectorTitle } from "./Vectors";

/** Wide enough to print in a column of a paper. */
const PNG_WIDTH = 1600;

const FIGURES = {
  diagram: "Persistence diagram",
  barcode: "Barcode",
  betti: "Betti curves",
  euler: "Euler curve",
  image: "Persistence image",
  landscape: "Landscape",
};
type FigureName = keyof typeof FIGURES;

async function rasterise(svg: string): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** The library's drawing, in the screen's words and over the screen's axes before any zoom. */
function draw(explorer: Explorer, figure: FigureName, dimension: number): Promise<string> {
  const { diagrams, stops } = explorer.analysis;
  const isVector = figure === "image" || figure === "landscape";
  const [low, high] = figure === "image" ? [stops.low, stops.high] : explorer.fitted;
  return engine.drawFigure(
    { diagrams, low, high, superlevel: stops.descending },
    {
      figure,
      unit: explorer.unit,
      title: isVector ? vectorTitle(FIGURES[figure], dimension) : FIGURES[figure],
      names: diagrams.map((_, index) =>
        figure === "betti" ? bettiName(explorer, index) : kindOf(index).name,
      ),
      ...(isVector && { dimension, ...VECTOR_SIZES, sigma: DEFAULT_BLUR * (high - low) }),
    },
  );
}

/** The first columns of what `topoprint diagram` prints. Points have no pixels for the others. */
function barsCsv(diagrams: Bars[]): string {
  const rows = diagrams.flatMap(({ birth, death }, dimension) =>
    Array.from(
      birth,
      (born, index) => `${dimension},${born},${Number.isFinite(death[index]) ? death[index] : "inf"}\n`,
    ),
  );
  return `dim,birth,death\n${rows.join("")}`;
}

/** Any plot as a figure, and the pairs as the text that `topoprint diagram` prints. */
export function Exports({
  explorer,
  persistence,
  dimension,
}: Linked & { persistence?: Persistence; dimension: number }) {
  const [figure, setFigure] = useState<FigureName>("diagram");
  const [error, setError] = useState<Error>();
  const { euler: _, ...withoutEuler } = FIGURES;

  function button(name: string, format: string, make: () => Promise<BlobPart>) {
    function save() {
      setError(undefined);
      make().then((content) => download(`${name}.${format}`, content), setError);
    }
    return (
      <button type="button" onClick={save}>
        <Icon name="download" />
        {format.toUpperCase()}
      </button>
    );
  }
  return (
    <>
      <div class="row toolbar">
        <Select
          label="Export a figure"
          value={figure}
          options={(persistence ? FIGURES : withoutEuler) as typeof FIGURES}
          onChange={setFigure}
        />
        {button(figure, "svg", () => draw(explorer, figure, dimension))}
        {button(figure, "png", () => draw(explorer, figure, dimension).then(rasterise))}
      </div>
      <fieldset class="field">
        <legend>Export the pairs</legend>
        <div class="row toolbar">
          {button("diagram", "csv", async () =>
            persistence ? engine.formatDiagram(persistence, "csv") : barsCsv(explorer.analysis.diagrams),
          )}
          {persistence && button("diagram", "json", () => engine.formatDiagram(persistence, "json"))}
        </div>
      </fieldset>
      <Problem error={error} />
    </>
  );
}
