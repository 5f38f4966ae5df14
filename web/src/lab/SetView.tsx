import { useMemo } from "preact/hooks";
import type { Point } from "topoprint";
import { displayRange, INK, type Interval, rampThrough, WHITE } from "../plots/colors";
import { GridRaster } from "../plots/GridImage";
import { Halo } from "../plots/Halo";
import { Raster } from "../plots/Raster";
import { type Gestures, Surface } from "../plots/Surface";
import { Slider } from "../ui/controls";
import { kindOf } from "./explorer";
import { drawnSlice, type Picture } from "./picture";
import { type PictureExplorer, placesOf } from "./picture-explorer";
import { Selection } from "./Selection";

// The picture shows through both, but every shade of the set is darker than any shade outside it.
const INSIDE = rampThrough(INK, "#56657c");
const OUTSIDE = rampThrough("#b9bec6", WHITE);
const SET_COLORS = Uint32Array.of(...OUTSIDE.pixels, ...INSIDE.pixels);
const HIGHLIGHTS = [0, 1].map(kindOf).map(({ color }) => rampThrough(`${color}00`, `${color}cc`));

/** The picture's values from 0 to 255. */
function shadesOf(picture: Picture, [low, high]: Interval): Uint8Array | Uint8ClampedArray {
  if (picture.data instanceof Uint8Array) return picture.data;
  const shades = new Uint8ClampedArray(picture.data.length);
  const gain = 255 / (high - low);
  for (let index = 0; index < shades.length; index++)
    shades[index] = ((picture.data[index] ?? 0) - low) * gain;
  return shades;
}

/** Runs on every frame of the slider, so it reuses its buffer, and looks colours up without a branch. */
function paintSet(
  buffer: Uint8ClampedArray<ArrayBuffer>,
  shades: ArrayLike<number>,
  { width, data }: Picture,
  level: number,
  descending: boolean,
) {
  const pixels = new Uint32Array(buffer.buffer);
  const sign = descending ? -1 : 1;
  const colorOf = (value: number, shade: number) =>
    SET_COLORS[256 * Number(sign * value <= sign * level) + shade] ?? 0;
  if (shades === data) {
    const colors = OUTSIDE.pixels.map((_, shade) => colorOf(shade, shade));
    for (let index = 0; index < pixels.length; index++) pixels[index] = colors[shades[index] ?? 0] ?? 0;
  } else {
    for (let index = 0; index < pixels.length; index++)
      pixels[index] = colorOf(data[index] ?? 0, shades[index] ?? 0);
  }
  return new ImageData(buffer, width);
}

/** Where the selected pair is born (a ring) and dies (a cross), if that is in this slice. */
function Landmarks({ analysis, selection, slice }: PictureExplorer) {
  if (!selection) return null;
  const { birth, death } = placesOf(analysis, selection);
  const at = ({ x, y }: Point) => `M${x} ${y}`;
  const r = Math.max(analysis.values.width, analysis.values.height) / 64;
  const ring = `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  const cross = `m${-r} ${-r}l${2 * r} ${2 * r}m0 ${-2 * r}l${-2 * r} ${2 * r}`;
  const path = (birth.z === slice ? at(birth) + ring : "") + (death?.z === slice ? at(death) + cross : "");
  return (
    <Halo color={INK}>
      <path d={path} />
    </Halo>
  );
}

/** One slice of the set. Grey values need no worker, so a stroke shows at once. */
export function SetRaster({ explorer: { picture, analysis, level, slice } }: { explorer: PictureExplorer }) {
  const filtered = analysis.distances?.data.length === picture.data.length ? analysis.distances : picture;
  const { descending } = analysis.stops;
  const range = useMemo(() => displayRange(picture), [picture]);
  const drawn = useMemo(() => drawnSlice(picture, slice), [picture, slice]);
  const shades = useMemo(() => shadesOf(drawn, range), [drawn]);
  const values = useMemo(
    () => (filtered === picture ? drawn : drawnSlice(filtered, slice)),
    [filtered, drawn],
  );
  const buffer = useMemo(() => new Uint8ClampedArray(4 * shades.length), [shades.length]);
  const image = useMemo(
    () => paintSet(buffer, shades, values, level, descending),
    [shades, values, level, descending],
  );
  return <Raster image={image} />;
}

interface Props {
  picture: Picture;
  /** Without one, the picture is shown as it is. A stroke that makes it possible to analyse goes on unbroken. */
  explorer?: PictureExplorer;
  /** It replaces picking. */
  brush?: Gestures;
}

/** The picture, with the set at the current level dark and the selection lit. */
export function SetView({ picture, explorer, brush }: Props) {
  const { region, selection } = explorer ?? {};
  return (
    <Surface
      width={picture.width}
      height={picture.height}
      label={brush ? "Canvas to paint on" : "The picture, with the set at this threshold shown dark"}
      {...(brush ?? { onPick: explorer?.selectAt })}
      backdrop={
        <>
          {explorer ? <SetRaster explorer={explorer} /> : <GridRaster grid={drawnSlice(picture)} />}
          {region && selection && (
            <GridRaster grid={region} ramp={HIGHLIGHTS[selection.dimension]} range={[0, 1]} />
          )}
        </>
      }
    >
      {explorer && <Landmarks {...explorer} />}
    </Surface>
  );
}

export function SliceSlider({ explorer: { picture, slice, setSlice } }: { explorer: PictureExplorer }) {
  const last = (picture.depth ?? 1) - 1;
  if (last === 0) return null;
  return (
    <Slider
      label="Slice"
      text={`z = ${slice} (0 to ${last})`}
      min={0}
      max={last}
      value={slice}
      onChange={setSlice}
    />
  );
}

/** In a stack, a jump to a birth or a death also goes to its slice. */
export function PictureSelection({ explorer }: { explorer: PictureExplorer }) {
  const { analysis, setSlice } = explorer;
  return (
    <Selection explorer={explorer} onJump={(pair, end) => setSlice(placesOf(analysis, pair)[end]?.z ?? 0)} />
  );
}
