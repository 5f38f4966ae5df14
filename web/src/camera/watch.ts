import type { FrameAssessment } from "topoprint";
import { engine } from "../worker/pool";
import { createShutter } from "./shutter";

/** Two workers keep a slow phone's advice fluent. Beyond 15 frames a second, it would only drain the battery. */
const AT_ONCE = 2;
const SHORTEST_GAP_MS = 60;

const canvas = new OffscreenCanvas(1, 1);

/** Through a canvas, because `createImageBitmap` can fail on a camera's frames. */
export function frameOf(video: HTMLVideoElement): ImageData {
  const { videoWidth: width, videoHeight: height } = video;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is no memory for a canvas");
  context.drawImage(video, 0, 0);
  return context.getImageData(0, 0, width, height);
}

interface Listeners {
  onAdvice(assessment: FrameAssessment): void;
  onBest(frame: ImageData): void;
  onError(error: Error): void;
}

/** Judges the frames of a video until it has the best one. It returns the function that stops it sooner. */
export function watch(video: HTMLVideoElement, { onAdvice, onBest, onError }: Listeners): () => void {
  const shutter = createShutter<ImageData>();
  let [stopped, busy, latest] = [false, 0, -Infinity];

  async function judge() {
    const frame = frameOf(video);
    const assessment = await engine.assessFrame(frame);
    if (stopped) return;
    onAdvice(assessment);
    const best = shutter(frame, assessment, performance.now());
    stopped = best !== undefined;
    if (best) onBest(best);
  }

  function fail(error: Error) {
    if (!stopped) onError(error);
    stopped = true;
  }

  video.requestVideoFrameCallback(function next(now) {
    if (stopped) return;
    video.requestVideoFrameCallback(next);
    if (video.videoWidth === 0 || busy >= AT_ONCE || now - latest < SHORTEST_GAP_MS) return;
    [busy, latest] = [busy + 1, now];
    judge().then(() => busy--, fail);
  });
  return () => {
    stopped = true;
  };
}
