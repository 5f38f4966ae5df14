import type { Verdict } from "topoprint";
import { useTask } from "../state/task";
import { chosenIn } from "../ui/PairPanel";
import type { Pair, Side } from "../ui/pair";
import { type SlotState, useSlot } from "../ui/slot";
import { engine } from "../worker/pool";

/** The stages of the capture that the verdict is about, and then the paper's. A template has no stages. */
function useStages(slot: SlotState, side: Side, dpi: number | undefined, verdict: Verdict | undefined) {
  const grid = slot.picture?.grid;
  const capture = chosenIn(slot, side, verdict);
  const captures = slot.reading?.captures ?? [];
  const traced = useTask(
    () => grid && capture && engine.tracePrint(grid, captures, captures.indexOf(capture), dpi),
    [capture],
  );
  const print = traced.value;
  const paper = useTask(
    () => grid && print && engine.tracePaper(grid, { photo: print.photo, dpi: print.dpi }, dpi),
    [print],
  );
  return { traced, paper };
}

const both = <Value>(a: Value | undefined, b: Value | undefined) => a && b && { a, b };

/** Everything that Verify shows. The verdict is the tool's own `extract` and `verify`, and the rest waits for it. */
export function useComparison(pair: Pair) {
  const slots = { a: useSlot(pair.a, "finger"), b: useSlot(pair.b, "finger") };
  const [readingA, readingB] = [slots.a.reading, slots.b.reading];
  const verdict = useTask(
    () => readingA && readingB && engine.verify(readingA.template, readingB.template),
    [readingA, readingB],
  );
  const toExplain = slots.a.picture && slots.b.picture && verdict.value;
  const a = useStages(slots.a, "a", pair.a?.dpi, toExplain);
  const b = useStages(slots.b, "b", pair.b?.dpi, toExplain);

  const traced = both(a.traced.value, b.traced.value);
  const explanation = useTask(
    () => traced && engine.explainMatch(traced.a, traced.b),
    [traced?.a, traced?.b],
  );
  const paper = both(a.paper.value, b.paper.value);
  const methods = useTask(
    () => paper && engine.scoreMethods(paper.a.template, paper.b.template),
    [paper?.a, paper?.b],
  );
  return {
    slots,
    verdict,
    traced,
    explanation: explanation.value,
    explanationError: a.traced.error ?? b.traced.error ?? explanation.error,
    paper: paper && { a: paper.a.stages, b: paper.b.stages },
    methods: methods.value,
    paperError: a.paper.error ?? b.paper.error ?? methods.error,
  };
}

export type Comparison = ReturnType<typeof useComparison>;
