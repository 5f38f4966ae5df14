import type { MethodSummary, ScoredFiles } from "topoprint";
import { number } from "../ui/format";
import { openPair, SUBJECTS, subjectOf } from "../ui/subjects";
import type { Finished } from "./run";

interface Props {
  finished: Finished;
  name: string;
  method: MethodSummary;
}

export function WorstErrors({ finished: { dataset, options }, name, method }: Props) {
  const subject = subjectOf(name);

  function entryOf(file: string) {
    const source = dataset.sources.find((candidate) => candidate.name === file);
    return source && { source, dpi: options.dpi };
  }

  // No link can do this: the images exist only in this tab, so another tab would show something else.
  function open({ a, b, score }: ScoredFiles) {
    const origin = { method: name, score, refitted: options.protocol === "folds" };
    openPair(subject, { a: entryOf(a), b: entryOf(b), origin });
  }

  const list = (title: string, pairs: ScoredFiles[]) => (
    <section class="stack worst" aria-label={title}>
      <h3>{title}</h3>
      <ol>
        {pairs.map(({ a, b, score }) => (
          <li key={`${a}\n${b}`}>
            <button type="button" onClick={() => open({ a, b, score })}>
              <bdi>{a}</bdi> and <bdi>{b}</bdi>
            </button>
            <span>{Number.isFinite(score) ? number(score) : "failed"}</span>
          </li>
        ))}
      </ol>
    </section>
  );

  return (
    <div class="card stack">
      <div class="columns">
        {list("Lowest scores of genuine pairs", method.lowest_genuines)}
        {list("Highest scores of impostor pairs", method.highest_impostors)}
      </div>
      <p class="note">
        These are the pairs on which {name} comes nearest to being wrong. Choose one to open it in{" "}
        {SUBJECTS[subject].view}.
      </p>
    </div>
  );
}
