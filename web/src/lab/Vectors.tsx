import { useMemo } from "preact/hooks";
import { CurvePlot } from "../plots/CurvePlot";
import { HEAT, rangeOf } from "../plots/colors";
import { HeatPlot } from "../plots/HeatPlot";
import { ColorBar } from "../plots/legends";
import { useLiveTask } from "../state/task";
import { Problem } from "../ui/Problem";
import { Figure } from "../ui/text";
import { engine } from "../worker/pool";
import { againstThreshold } from "./Curves";
import { kindOf, type Linked } from "./explorer";
import { spanOf } from "./levels";

/** The persistence image's σ, as a share of the range of levels. */
export const DEFAULT_BLUR = 0.04;

export const VECTOR_SIZES = { bins: 32, depth: 3 };

export const vectorTitle = (name: string, dimension: number) =>
  `${name} of ${kindOf(dimension).noun.toLowerCase()}s`;

const LAYERS = [{ name: "Layer 1" }, { name: "Layer 2", dashes: "6 3" }, { name: "Layer 3", dashes: "2 3" }];

/** The persistence image and the landscape of one dimension, as two figures. */
export function Vectors({ explorer, dimension, blur }: Linked & { dimension: number; blur: number }) {
  const { analysis, unit, level } = explorer;
  const { low, high } = analysis.stops;
  const { color } = kindOf(dimension);
  const { birth = [], death = [] } = analysis.diagrams[dimension] ?? {};
  const { value, error } = useLiveTask(
    () => engine.vectorise({ birth, death }, analysis.stops, { ...VECTOR_SIZES, blur }),
    [analysis, dimension, blur],
  );
  const layers = useMemo(() => {
    const { width, data } = value?.landscape ?? { width: 0, data: new Float32Array() };
    return LAYERS.map((layer, row) => ({
      ...layer,
      color,
      values: data.subarray(row * width, (row + 1) * width),
    }));
  }, [value]);
  if (!value) return <Problem error={error} />;

  const note =
    birth.length === 0 && `There are no ${kindOf(dimension).noun.toLowerCase()}s, so this is 0 throughout.`;
  const range = rangeOf({ data: [0] }, value.image);
  return (
    <>
      <Figure title={vectorTitle("Persistence image", dimension)} note={note}>
        <HeatPlot
          label="The diagram, blurred into a grid of numbers"
          grid={value.image}
          range={range}
          x={{ label: `Birth (${unit})`, domain: spanOf(analysis.stops) }}
          y={{ label: `Persistence (${unit})`, domain: [0, high - low] }}
          marker={level}
        />
        <ColorBar ramp={HEAT} range={range} label="Weight" />
      </Figure>
      <Figure title={vectorTitle("Landscape", dimension)} note={note}>
        <CurvePlot
          label="The three highest tents over the bars, at each threshold"
          {...againstThreshold(explorer)}
          y={{ label: `Height (${unit})` }}
          curves={layers}
        />
      </Figure>
    </>
  );
}
