import type { FrameAssessment } from "topoprint";

/** From the first good frame, the focus and the hand get this long and this many good frames to do better. */
const SETTLE_MS = 1200;
const GOOD_FRAMES = 3;
/** A finger that is missed for less than this is still the same one: nobody swaps fingers so fast. */
const GONE_MS = 500;

/** Give it each frame in turn. It answers with the best one when it is time to take that. */
export function createShutter<Frame>() {
  let run: { best: Frame; score: number; since: number; frames: number } | undefined;
  let lastSeen = -Infinity;
  return (frame: Frame, { advice, score }: Pick<FrameAssessment, "advice" | "score">, now: number) => {
    if (advice !== "no_finger") lastSeen = now;
    else if (now - lastSeen >= GONE_MS) run = undefined;
    if (advice === "good") {
      run ??= { best: frame, score, since: now, frames: 0 };
      run.frames++;
      if (score > run.score) Object.assign(run, { best: frame, score });
    }
    return run && run.frames >= GOOD_FRAMES && now - run.since >= SETTLE_MS ? run.best : undefined;
  };
}
