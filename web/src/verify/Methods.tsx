import { ScoreLegend, ScorePlot } from "../plots/ScorePlot";
import { number, oneIn, percent, sentence } from "../ui/format";
import { claimOf, wordsOf } from "../ui/rate";
import { Readout, Readouts, Section } from "../ui/text";
import type { MethodVerdict } from "./tasks";

const errorRate = ({ method }: MethodVerdict) => method.heldOut?.eer ?? 1;

export const DECISIONS = { match: "Match", different: "Different", inconclusive: "Inconclusive" };

/** A false match rate from which a score is worth remarking on, though it is no match. */
const LEANING = 0.05;

function MethodCard({ method, verdict }: MethodVerdict) {
  const claim = claimOf(verdict);
  return (
    <li class="card method" data-method={method.name}>
      <div class="method-heading">
        <h3>{method.name}</h3>
        <span class={verdict.match ? "tag positive" : "tag"}>{DECISIONS[verdict.decision]}</span>
      </div>
      <p class="note">{sentence(method.description)}</p>
      {verdict.decision === "inconclusive" && verdict.fmr < LEANING && (
        <p class="note">
          <strong>It leans towards a match,</strong> but a match needs a rate of {oneIn(verdict.threshold)} or
          rarer.
        </p>
      )}
      {method.histogram && (
        <ScorePlot
          label={`This pair’s ${method.name} score among the scores of known pairs`}
          histogram={method.histogram}
          mark={{ score: verdict.score, text: "this pair" }}
        />
      )}
      <Readouts>
        <Readout name="Score" value={verdict.score} as={number} />
        <Readout name="False match rate" value={claim.rate} as={() => wordsOf(claim)} />
        <Readout name="Equal error rate" value={method.heldOut?.eer} as={percent} />
      </Readouts>
    </li>
  );
}

export function Methods({ verdicts }: { verdicts: readonly MethodVerdict[] }) {
  const ranked = verdicts.toSorted((first, second) => errorRate(first) - errorRate(second));
  const best = ranked[0]?.method;
  const mismatched = verdicts.find(({ verdict }) => verdict.checkResolution);
  return (
    <Section
      title="Which method to trust"
      lead={
        <>
          Each plot shows how a method scored pairs whose answer was known. Where the two heaps overlap, it
          cannot tell them apart, and so it calls most true pairs “inconclusive”. The{" "}
          <a href="#/learn/errors">equal error rate</a> sums this up: lower is better, and 50% is a coin toss.
          {best && <strong> When the methods disagree, trust {best.name}.</strong>}
        </>
      }
    >
      {mismatched && (
        <p class="problem" role="note">
          {mismatched.verdict.reason}
        </p>
      )}
      <ScoreLegend />
      <ul class="columns methods">
        {ranked.map((entry) => (
          <MethodCard key={entry.method.name} {...entry} />
        ))}
      </ul>
      {best?.heldOut && (
        <p class="note">
          Error rates are means over {best.heldOut.sets} public sets of prints, each scored with weights
          fitted on the others. Those sets also guided the design of vortex, so your reader may do worse:{" "}
          <a href="#/benchmark">measure it</a>.
        </p>
      )}
    </Section>
  );
}
