import { type BenchmarkApi, benchmarkApi } from "./benchmark.js";
import type { WasmSource } from "./binary.js";
import { loadCore } from "./core.js";
import { type GalleryApi, galleryApi } from "./gallery.js";
import { type ImageApi, imageApi } from "./images.js";
import { type IrisApi, irisApi } from "./iris.js";
import { type MatchingApi, matchingApi } from "./matching.js";
import { type PaperApi, paperApi } from "./paper.js";
import { type PhotoApi, photoApi } from "./photo.js";
import { type SimplicialApi, simplicialApi } from "./simplicial.js";
import { type SyntheticApi, syntheticApi } from "./synthetic.js";
import { type TopologyApi, topologyApi } from "./topology.js";
import { type TransportApi, transportApi } from "./transport.js";
import { type VortexApi, vortexApi } from "./vortex.js";

export type * from "./benchmark.js";
export type { WasmSource } from "./binary.js";
export { type ErrorCode, TopoprintError } from "./error.js";
export type * from "./gallery.js";
export type * from "./images.js";
export type * from "./iris.js";
export type * from "./matching.js";
export type * from "./paper.js";
export type * from "./photo.js";
export type * from "./simplicial.js";
export type * from "./synthetic.js";
export type * from "./topology.js";
export type * from "./transport.js";
export type * from "./vortex.js";

/** Plain synchronous functions on plain values. Nothing needs to be freed. */
export interface Topoprint
  extends ImageApi,
    TopologyApi,
    SimplicialApi,
    TransportApi,
    MatchingApi,
    GalleryApi,
    VortexApi,
    PhotoApi,
    PaperApi,
    IrisApi,
    SyntheticApi,
    BenchmarkApi {
  /** The size of the WebAssembly heap. It grows to fit the largest call, and no further. */
  heapBytes(): number;
  /** Lets a caller refuse a file or a folder before reading it. */
  limits(): Limits;
}

/** Input beyond these is refused with `limit_exceeded`. */
export interface Limits {
  pixels: number;
  fileBytes: number;
  /** Of a model, or a list of labels, pairs or folds. */
  textFileBytes: number;
  benchmarkImages: number;
}

export interface LoadOptions {
  /** The text of a file from `topoprint train`, to use instead of the built-in model. */
  model?: string;
  /** Where `topoprint.wasm` is, or its bytes, if it is not beside this module. */
  wasm?: WasmSource;
}

/** Starts an instance of the library, with a heap of its own. */
export async function load({ model, wasm }: LoadOptions = {}): Promise<Topoprint> {
  const core = await loadCore(wasm);
  if (model !== undefined) core.useModel(model);
  return {
    ...imageApi(core),
    ...topologyApi(core),
    ...simplicialApi(core),
    ...transportApi(core),
    ...matchingApi(core),
    ...galleryApi(core),
    ...vortexApi(core),
    ...photoApi(core),
    ...paperApi(core),
    ...irisApi(core),
    ...syntheticApi(core),
    ...benchmarkApi(core),
    heapBytes: () => core.heapBytes(),
    limits: () => core.limits(),
  };
}
