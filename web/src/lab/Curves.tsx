import { CurvePlot } from "../plots/CurvePlot";
import { GREY } from "../plots/colors";
import { Figure } from "../ui/text";
import { type Explorer, kindOf, type Linked, levelAxis } from "./explorer";

/** What every curve against the threshold shares. */
export function againstThreshold(explorer: Explorer) {
  const { low, high } = explorer.analysis.stops;
  return { x: levelAxis(explorer), span: [low, high] as const, marker: explorer.level, clipped: true };
}

export const bettiName = ({ counted }: Explorer, dimension: number) =>
  `${counted[dimension]}, ${kindOf(dimension).betti}`;

export function BettiCurves({ explorer }: Linked) {
  return (
    <Figure title="Betti curves">
      <CurvePlot
        label="The number of bars alive at each threshold"
        {...againstThreshold(explorer)}
        y={{ label: "Betti number", kind: "count" }}
        steps
        curves={explorer.analysis.betti.map((values, dimension) => {
          const { color, dashes } = kindOf(dimension);
          return { name: bettiName(explorer, dimension), color, dashes, values };
        })}
      />
    </Figure>
  );
}

export function EulerCurve({ explorer, values }: Linked & { values: ArrayLike<number> }) {
  return (
    <Figure title="Euler curve">
      <CurvePlot
        label="The Euler number at each threshold"
        {...againstThreshold(explorer)}
        y={{ label: "Euler number", kind: "count" }}
        steps
        curves={[{ name: "χ", color: GREY, values }]}
      />
    </Figure>
  );
}
