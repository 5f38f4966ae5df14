import { number } from "../ui/format";
import type { Origin } from "../ui/pair";
import { SUBJECTS } from "../ui/subjects";
import { DECISIONS } from "./Methods";
import type { MethodVerdict } from "./tasks";

/** Relates the verdict to the score that a benchmark gave the pair. */
export function OriginNote({ origin, methods }: { origin: Origin; methods: MethodVerdict[] | undefined }) {
  const { method, score, refitted } = origin;
  const own = methods?.find((entry) => entry.method.name === method);
  const isDefault = method === SUBJECTS.finger.method;
  return (
    <p class="card origin" role="note">
      In the benchmark, <strong>{method}</strong>{" "}
      {Number.isFinite(score) ? `scored this pair ${number(score)}.` : "failed on this pair."}
      {!isDefault &&
        ` The verdict on this page is always that of ${SUBJECTS.finger.method}, which has its own scale.`}
      {!isDefault && own && (
        <>
          {" "}
          Here {method} says <strong>{DECISIONS[own.verdict.decision].toLowerCase()}</strong>, with a score of{" "}
          {number(own.verdict.score)}.
        </>
      )}
      {refitted &&
        (own?.method.trained ?? true) &&
        " Five folds refits the methods that learn, and this page uses the built-in model, so their scores differ."}
    </p>
  );
}
