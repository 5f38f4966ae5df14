// The stages that sum up a whole print, for both prints and both channels.

import { CurvePlot } from "../plots/CurvePlot";
import { DEPTH, HEAT, MASK, rangeOf } from "../plots/colors";
import { crop } from "../plots/crop";
import { DiagramPlot } from "../plots/DiagramPlot";
import { GridImage } from "../plots/GridImage";
import { HeatPlot } from "../plots/HeatPlot";
import { ColorBar } from "../plots/legends";
import { count, percent } from "../ui/format";
import { SIDES } from "../ui/pair";
import { Figure } from "../ui/text";
import { CHANNELS, halfOf, LAST_DISTANCE, type PaperPair, SIDE_STYLES, USUAL_DISTANCE } from "./paper";

const EACH = CHANNELS.flatMap((channel) =>
  SIDES.map((side) => ({ channel, side, name: `${side.toUpperCase()}, from ${channel}s` })),
);

/** A whole number of pixels by which every loop has died. The plots end there, since the rest is empty. */
function reachOf(pair: PaperPair): number {
  const [, latest] = rangeOf(
    ...EACH.map(({ channel, side }) => ({ data: pair[side][channel].global.death })),
  );
  return Math.min(Math.ceil(latest) + 1, LAST_DISTANCE);
}

export function RidgeMaps(pair: PaperPair) {
  return (
    <div class="quartet ridge-maps">
      {SIDES.map((side) => (
        <Figure key={side} title={`${side.toUpperCase()}: ${percent(pair[side].ridgeFraction)} ridge`}>
          <GridImage
            grid={pair[side].ridgeMap}
            ramp={MASK}
            range={[0, 1]}
            label={`Ridge map of print ${side}`}
          />
        </Figure>
      ))}
    </div>
  );
}

export function DistanceTransforms(pair: PaperPair) {
  const coloring = { ramp: DEPTH, range: [0, USUAL_DISTANCE] } as const;
  return (
    <>
      <div class="quartet">
        {EACH.map(({ channel, side, name }) => (
          <Figure key={name} title={name}>
            <GridImage
              grid={pair[side][channel].distance}
              {...coloring}
              label={`Distance transform of ${name}`}
            />
          </Figure>
        ))}
      </div>
      <ColorBar {...coloring} label="Distance (px)" />
    </>
  );
}

export function Diagrams(pair: PaperPair) {
  const reach = reachOf(pair);
  return (
    <div class="quartet">
      {EACH.map(({ channel, side, name }) => {
        const bars = pair[side][channel].global;
        const series = [{ ...SIDE_STYLES[side], name: `${count(bars.birth.length)} loops`, bars }];
        return (
          <Figure key={name} title={name}>
            <DiagramPlot
              label={`Persistence diagram of ${name}`}
              span={[0, reach]}
              unit="px"
              series={series}
            />
          </Figure>
        );
      })}
    </div>
  );
}

export function BettiCurves(pair: PaperPair) {
  const step = LAST_DISTANCE / (halfOf(pair.a.betti, "ridge").length - 1);
  const steps = Math.floor(reachOf(pair) / step);
  return (
    <div class="columns">
      {CHANNELS.map((channel) => (
        <Figure key={channel} title={`From ${channel}s`}>
          <CurvePlot
            label={`Betti curves of both prints, from ${channel}s`}
            x={{ label: "Distance grown (px)", domain: [0, steps * step] }}
            y={{ label: "Loops ÷ ridge share" }}
            curves={SIDES.map((side) => ({
              ...SIDE_STYLES[side],
              shape: undefined,
              values: halfOf(pair[side].betti, channel).subarray(0, steps + 1),
            }))}
          />
        </Figure>
      ))}
    </div>
  );
}

export function PersistenceImages(pair: PaperPair) {
  const range = rangeOf({ data: pair.a.persistenceImage }, { data: pair.b.persistenceImage });
  const reach = reachOf(pair);
  return (
    <>
      <div class="quartet">
        {EACH.map(({ channel, side, name }) => {
          // A bin is one pixel of distance wide.
          const whole = {
            width: LAST_DISTANCE,
            height: LAST_DISTANCE,
            data: halfOf(pair[side].persistenceImage, channel),
          };
          return (
            <Figure key={name} title={name}>
              <HeatPlot
                label={`Persistence image of ${name}`}
                grid={crop(whole, { x: 0, y: 0 }, reach, reach)}
                range={range}
                x={{ label: "Birth (px)", domain: [0, reach] }}
                y={{ label: "Persistence (px)", domain: [0, reach], kind: "short" }}
              />
            </Figure>
          );
        })}
      </div>
      <ColorBar ramp={HEAT} range={range} label="Weight" />
    </>
  );
}
