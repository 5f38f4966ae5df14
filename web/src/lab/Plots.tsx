import type { Persistence } from "topoprint";
import { Choice, Slider } from "../ui/controls";
import { Barcode } from "./Barcode";
import { BettiCurves, EulerCurve } from "./Curves";
import { Diagram } from "./Diagram";
import { Exports } from "./Exports";
import type { Linked } from "./explorer";
import { levelText, stepOf } from "./levels";
import { type Adjust, type Settings, VECTOR_KINDS } from "./settings";
import { DEFAULT_BLUR, Vectors } from "./Vectors";

const MOST_ZOOM = 64;

export interface Adjustable {
  settings: Settings;
  adjust: Adjust;
}

function MinimumPersistence({ explorer, settings: { min = 0 }, adjust }: Linked & Adjustable) {
  const { stops } = explorer.analysis;
  const step = stepOf(stops);
  return (
    <Slider
      label="Minimum persistence"
      text={min > 0 ? levelText(stops, min) : "all bars"}
      min={0}
      max={stops.count - 1}
      value={Math.round(min / step)}
      onChange={(position) => adjust({ min: Number((position * step).toPrecision(6)) || undefined })}
    />
  );
}

function Zoom({ explorer: { zoom, setZoom, selection } }: Linked) {
  return (
    <fieldset class="field">
      <legend>Zoom on the {selection ? "selected pair" : "threshold"}</legend>
      <div class="row toolbar">
        <button
          type="button"
          aria-label="Zoom in"
          disabled={zoom >= MOST_ZOOM}
          onClick={() => setZoom(2 * zoom)}
        >
          +
        </button>
        <button type="button" aria-label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)}>
          −
        </button>
        <button type="button" disabled={zoom === 1} onClick={() => setZoom(1)}>
          Fit
        </button>
      </div>
    </fieldset>
  );
}

/** The Lab's plots. Only a picture has a `persistence` with pixels, and an Euler curve. */
export function Plots(props: Linked & Adjustable & { persistence?: Persistence; euler?: ArrayLike<number> }) {
  const { explorer, settings, adjust, persistence, euler } = props;
  const kinds = Object.entries(VECTOR_KINDS).slice(0, explorer.analysis.diagrams.length);
  const chosen = kinds.findIndex(([key]) => key === settings.vectors);
  const dimension = chosen < 0 ? 1 : chosen;
  return (
    <div class="card stack">
      <div class="row">
        <MinimumPersistence {...{ explorer, settings, adjust }} />
        <Zoom explorer={explorer} />
      </div>
      {settings.min && (
        <p class="note extra">Bars no longer than that are left out of every plot, count and export.</p>
      )}
      <div class="columns lab-plots">
        <Barcode explorer={explorer} />
        <Diagram explorer={explorer} />
        <BettiCurves explorer={explorer} />
        {euler && <EulerCurve explorer={explorer} values={euler} />}
        <Vectors explorer={explorer} dimension={dimension} blur={DEFAULT_BLUR} />
      </div>
      <div class="row lab-exports extra">
        <Choice
          label="Image and landscape of"
          value={kinds[dimension]?.[0]}
          options={Object.fromEntries(kinds)}
          onChange={(kind) => adjust({ vectors: kind as Settings["vectors"] })}
        />
        <Exports {...{ explorer, persistence, dimension }} />
      </div>
    </div>
  );
}
