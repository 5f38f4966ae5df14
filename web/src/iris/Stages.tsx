import { useMemo } from "preact/hooks";
import type { EyeOutlines, IrisStages, Point } from "topoprint";
import { AGREEMENT, BLUE, ORANGE, rampThrough } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { Halo } from "../plots/Halo";
import { ColorBar, Legend } from "../plots/legends";
import { Surface } from "../plots/Surface";
import { useTask } from "../state/task";
import { Problem } from "../ui/Problem";
import { Figure } from "../ui/text";
import type { Picture } from "../worker/pictures";
import { engine } from "../worker/pool";

const CIRCLES = { name: "Pupil and limbus", color: BLUE };
const LIDS = { name: "Eyelids", color: ORANGE, dashes: "5 3" };
/** Over a strip, by weight: what counts for nothing is tinted, and what counts fully is clear. */
const VEIL = rampThrough(`${ORANGE}c0`, `${ORANGE}30`, `${ORANGE}00`, `${ORANGE}00`);
/** Nearly all values of the maps lie within this, in χ for each pixel. */
const MAP_REACH = 0.02;

const pathThrough = (points: Point[]) =>
  points.map(({ x, y }, index) => `${index ? "L" : "M"}${x} ${y}`).join("");

function Outlines({ title, picture, outlines }: { title: string; picture: Picture; outlines: EyeOutlines }) {
  const lines = [
    { ...CIRCLES, dashes: undefined, d: `${pathThrough(outlines.pupil)}z${pathThrough(outlines.limbus)}z` },
    { ...LIDS, d: pathThrough(outlines.upperLid) + pathThrough(outlines.lowerLid) },
  ];
  return (
    <Figure
      title="The outlines"
      note="The pupil is the dark, round piece that lasts longest as the threshold rises."
    >
      <Surface
        width={picture.grid.width}
        height={picture.grid.height}
        label={`${title}, with its pupil, limbus and eyelids outlined`}
        backdrop={<GridRaster grid={picture.preview} />}
      >
        {lines.map(({ name, color, dashes, d }) => (
          <Halo key={name} color={color}>
            <path d={d} stroke-dasharray={dashes} />
          </Halo>
        ))}
      </Surface>
      <Legend series={[CIRCLES, LIDS]} />
    </Figure>
  );
}

function EulerMap({ title, stages, level }: { title: string; stages: IrisStages; level: number }) {
  const { maps, mapWeight, strip } = stages;
  const weighted = useMemo(
    () => ({
      ...mapWeight,
      data: mapWeight.data.map((weight, index) => weight * (maps[level]?.data[index] ?? 0)),
    }),
    [stages, level],
  );
  return (
    <Figure title="Its Euler map">
      <Surface
        width={strip.width}
        height={strip.height}
        label={`${title}: pieces minus holes at each place`}
        backdrop={<GridRaster grid={weighted} ramp={AGREEMENT} range={[-MAP_REACH, MAP_REACH]} />}
      />
      <ColorBar
        ramp={AGREEMENT}
        range={[-100 * MAP_REACH, 100 * MAP_REACH]}
        label="Pieces minus holes in 100 pixels"
      />
    </Figure>
  );
}

/** What the matcher makes of one picture. `level` is the index of the threshold whose map is shown. */
export function Stages({ title, picture, level }: { title: string; picture: Picture; level: number }) {
  const { value: stages, error } = useTask(() => engine.irisStages(picture.grid), [picture]);
  if (!stages) return <Problem error={error} />;
  const { outlines, strip, weight } = stages;
  return (
    <div class="card stack iris-stages">
      <h3>{title}</h3>
      {outlines && <Outlines {...{ title, picture, outlines }} />}
      <Figure
        title="The strip and its mask"
        note="The pupil is at the top. Lids, lashes, reflections and blank areas are tinted, and count for nothing."
      >
        <Surface
          width={strip.width}
          height={strip.height}
          label={`${title}, unwrapped, with what is hidden tinted`}
          backdrop={
            <>
              <GridRaster grid={strip} range={[0, 255]} />
              <GridRaster grid={weight} ramp={VEIL} range={[0, 1]} />
            </>
          }
        />
      </Figure>
      <EulerMap {...{ title, stages, level }} />
    </div>
  );
}
