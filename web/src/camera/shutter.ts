import type { FrameAssessment } from "topoprint";

/** From the first good frame, the focus and the hand get this long and this many good frames to do better. */
const SETTLE_MS = 1200;
const GOOD_FRAMES = 3;

/** Give it each frame in turn. It answers with the best one when it is time to take that. */
export function createShutter<Frame>() {
  let run: { best: Frame; score: number; since: number; frames: number } | undefined;
  return (frame: Frame, { advice, score }: Pick<FrameAssessment, "advice" | "score">, now: number) => {
    // What comes into the picture next may be another finger.
    if (advice === "no_finger") run = undefined;
    if (advice === "good") {
      run ??= { best: frame, score, since: now, frames: 0 };
      run.frames++;
      if (score > run.score) Object.assign(run, { best: frame, score });
    }
    return run && run.frames >= GOOD_FRAMES && now - run.since >= SETTLE_MS ? run.best : undefined;
  };
}
