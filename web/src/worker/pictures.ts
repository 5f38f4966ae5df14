import {
  type Grid,
  type ImageInput,
  type SyntheticEyeOptions,
  type SyntheticOptions,
  type SyntheticPhotoOptions,
  type SyntheticPrintOptions,
  type Topoprint,
  TopoprintError,
} from "topoprint";
import { SHAPES, type ShapeName } from "../lab/shapes";
import { decodeInBrowser, sniffBrowserFormat } from "./browser-formats";

/** Where an image comes from: the user's file or camera, or a recipe for a synthetic one. */
export type Source = { name: string } & (
  | { file: File }
  | { frame: ImageData }
  | { print: SyntheticPrintOptions }
  | { photo: SyntheticPhotoOptions }
  | { eye: SyntheticEyeOptions }
  | { iris: SyntheticOptions }
  | { shape: ShapeName }
);

export interface Picture {
  /** At the file's own size and depth. */
  grid: Grid;
  /** `grid` itself, or a smaller copy if it is too large to redraw on every frame. */
  preview: Grid;
}

const PREVIEW_PIXELS = 1 << 20;
const PREVIEW_SIDE = 8192;

export async function bytesOf(file: File): Promise<Uint8Array> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new TopoprintError("io", "the file cannot be read; it may be a folder, or have moved");
  });
  return new Uint8Array(buffer);
}

async function readFile(library: Topoprint, file: File): Promise<ImageInput> {
  const { fileBytes, pixels } = library.limits();
  if (file.size > fileBytes) {
    throw new TopoprintError("limit_exceeded", `the file is larger than the limit of ${fileBytes >> 20} MiB`);
  }
  const bytes = await bytesOf(file);
  const format = sniffBrowserFormat(bytes);
  if (!format) return bytes;
  if (format.width * format.height > pixels) {
    const size = `${format.width}x${format.height}`;
    throw new TopoprintError("limit_exceeded", `${size} is over the limit of ${pixels >> 20} megapixels`);
  }
  const image = await decodeInBrowser(file);
  if (image) return image;
  throw new TopoprintError(
    "corrupt_file",
    `this browser cannot read the ${format.name} file; convert it to PNG`,
  );
}

export async function readSource(library: Topoprint, source: Source): Promise<ImageInput> {
  if ("frame" in source) return source.frame;
  if ("print" in source) return library.synthesizePrint(source.print);
  if ("photo" in source) return library.synthesizePhoto(source.photo);
  if ("eye" in source) return library.synthesizeEye(source.eye);
  if ("iris" in source) return library.synthesizeIris(source.iris);
  if ("shape" in source) return SHAPES[source.shape]();
  return readFile(library, source.file);
}

export function previewOf(library: Topoprint, grid: Grid): Grid {
  const { width, height } = grid;
  const scale = Math.min(
    Math.sqrt(PREVIEW_PIXELS / (width * height)),
    PREVIEW_SIDE / Math.max(width, height),
  );
  const shrink = (side: number) => Math.max(1, Math.floor(side * scale));
  return scale >= 1 ? grid : library.resize(grid, shrink(width), shrink(height));
}

export function pictureOf(library: Topoprint, image: ImageInput): Picture {
  const grid = library.decode(image);
  return { grid, preview: previewOf(library, grid) };
}

export const pictureTasks = (library: Topoprint) => ({
  openPicture: async (source: Source) => pictureOf(library, await readSource(library, source)),
});
