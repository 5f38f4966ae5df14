import type { Core } from "./core.js";
import { type Grid, type ImageInput, type Point, toCoreImage } from "./images.js";
import type { VortexStages } from "./vortex.js";

/** What was made of a photo. The places in its `VortexStages` are pixels of `flattened`. */
export interface PhotoStages extends VortexStages {
  /** A closed polygon around the fingertip, in pixels of the photo. */
  outline: Point[];
  /** The fingertip as a 500 dpi scan would show it, tip up. */
  flattened: Grid<Uint8Array>;
  /** Where each pixel of `flattened` lies in the photo. */
  photoX: Grid<Float32Array>;
  photoY: Grid<Float32Array>;
}

export interface FrameAssessment {
  advice: "no_finger" | "closer" | "more_light" | "steadier" | "good";
  /** The advice as a sentence. */
  message: string;
  /** 0 to 1: the share of the fingertip with clear ridges. Keep the good frame with the highest. */
  score: number;
  /** Around the fingertip, in pixels of the frame. Empty if there is none. */
  outline: Point[];
}

export interface PhotoApi {
  /**
   * Finds and flattens the finger in a photo, keeping each stage. Null for a scan, or if no fingertip with
   * ridges is found. With `mirrored`, it gives the twin that is tried for a front camera.
   */
  photoStages(image: ImageInput, options?: { mirrored?: boolean }): PhotoStages | null;
  /** Advice on one frame from a camera, quickly enough to run on a live picture. */
  assessFrame(image: ImageInput): FrameAssessment;
}

/** @internal */
export function photoApi(core: Core): PhotoApi {
  return {
    photoStages(image, options) {
      const photo = core.flattenPhoto(toCoreImage(image), options);
      return photo && { ...core.vortexStages(photo.flattened, undefined), ...photo };
    },
    assessFrame: (image) => core.assessFrame(toCoreImage(image)),
  };
}
