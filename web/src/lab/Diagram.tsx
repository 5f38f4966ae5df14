import { DiagramPlot } from "../plots/DiagramPlot";
import { placeOf } from "../plots/diagram-places";
import { Figure } from "../ui/text";
import { seriesOf } from "./Barcode";
import type { Linked } from "./explorer";

export function Diagram({ explorer: { analysis, unit, level, selection, select, view } }: Linked) {
  return (
    <Figure title="Persistence diagram">
      <DiagramPlot
        label="One point for each pair. Those in the shaded corner are alive at this threshold."
        series={seriesOf(analysis)}
        span={view.births}
        deathSpan={view.deaths}
        unit={unit}
        endless
        selected={selection && { series: selection.dimension, index: selection.index }}
        onPick={(hit) => select(hit && { dimension: hit.series, index: hit.index })}
      >
        {(frame) => {
          const corner = placeOf(frame, level, level);
          return <path class="shade" d={`M0 0V${corner.y}H${corner.x}V0z`} />;
        }}
      </DiagramPlot>
    </Figure>
  );
}
