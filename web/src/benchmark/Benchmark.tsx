import { useLayoutEffect, useRef } from "preact/hooks";
import { useStore } from "../state/store";
import { count } from "../ui/format";
import { Problem } from "../ui/Problem";
import { Intro } from "../ui/text";
import { Results } from "./Results";
import { currentRun } from "./run";
import { Setup } from "./Setup";
import "./benchmark.css";

export function Benchmark() {
  const { progress, finished, error, cancelled } = useStore(currentRun);
  // On a phone, the run's button is a screen above its progress.
  const bar = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void bar.current?.scrollIntoView({ block: "nearest" }), [progress !== undefined]);
  return (
    <>
      <Intro title="Benchmark">
        Measure every method on your own images. This runs the same code as <code>topoprint benchmark</code>,
        on this device’s processors, and nothing is uploaded.
      </Intro>
      <Setup />
      {progress && (
        <div ref={bar} class="card progress">
          <label>
            {progress.step}: {count(progress.done)} of {count(progress.total)}
            <progress value={progress.done} max={progress.total} />
          </label>
          <button type="button" onClick={progress.cancel}>
            Cancel
          </button>
        </div>
      )}
      <Problem error={error} />
      <p class="note" role="status">
        {cancelled && "Cancelled. "}
        {finished &&
          (progress || error || cancelled
            ? "The results below are from the run before."
            : "Finished. The results are below.")}
      </p>
      {finished && <Results {...finished} />}
    </>
  );
}
