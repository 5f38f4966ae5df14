import type { Verdict } from "topoprint";
import { useTask } from "../state/task";
import { chosenIn } from "../ui/PairPanel";
import type { Pair, Side } from "../ui/pair";
import { type SlotState, useSlot } from "../ui/slot";
import { engine } from "../worker/pool";

/** The capture that the verdict is about. */
function useTraced(slot: SlotState, side: Side, verdict: Verdict | undefined) {
  const { picture, reading } = slot;
  const capture = chosenIn(slot, side, verdict);
  return useTask(
    () =>
      picture &&
      reading &&
      capture &&
      engine.tracePrint(picture.grid, reading.template, reading.captures.indexOf(capture)),
    [capture],
  );
}

/** Their `features` are the template that the tool would make for every method. */
function usePaperStages({ picture, reading }: SlotState, verdict: Verdict | undefined) {
  const template = verdict && reading?.template;
  return useTask(() => picture && template && engine.paperStages(picture.grid, { template }), [template]);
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
  // A template has no stages.
  const toExplain = slots.a.picture && slots.b.picture && verdict.value;
  const a = useTraced(slots.a, "a", toExplain);
  const b = useTraced(slots.b, "b", toExplain);
  const [paperA, paperB] = [usePaperStages(slots.a, toExplain), usePaperStages(slots.b, toExplain)];

  const traced = both(a.value, b.value);
  const explanation = useTask(
    () => traced && engine.explainMatch(traced.a, traced.b),
    [traced?.a, traced?.b],
  );
  const paper = both(paperA.value, paperB.value);
  const methods = useTask(
    () => paper && engine.scoreMethods(paper.a.features, paper.b.features),
    [paper?.a, paper?.b],
  );
  return {
    slots,
    verdict,
    traced,
    explanation: explanation.value,
    explanationError: a.error ?? b.error ?? explanation.error,
    paper,
    methods: methods.value,
    paperError: paperA.error ?? paperB.error ?? methods.error,
  };
}

export type Comparison = ReturnType<typeof useComparison>;
