import type { ComponentChildren } from "preact";
import type { Verdict } from "topoprint";
import type { Task } from "../state/task";
import { number, oneIn } from "./format";
import { Headline } from "./Headline";
import { Icon } from "./Icon";
import { Problem } from "./Problem";
import { RateGauge } from "./RateGauge";
import { claimOf, oddsOf, wordsOf } from "./rate";
import { Readout, Readouts } from "./text";

const ICONS = { match: "check", different: "cross", inconclusive: "question" } as const;
const BOUNDS = { about: "About", under: "Fewer than", "at most": "At most" };

const titleOf = ({ decision }: Verdict, subject: string) =>
  ({
    match: `Match: very likely the same ${subject}`,
    different: `No match: likely two different ${subject}s`,
    inconclusive: "Inconclusive: these images do not settle it",
  })[decision];

function Outcome({ verdict, subject }: { verdict: Verdict; subject: string }) {
  const claim = claimOf(verdict);
  const odds = oddsOf(claim.rate);
  return (
    <>
      {verdict.decision === "inconclusive" && (
        <p>
          {verdict.reason} It may still be one {subject}: try another image of it.
        </p>
      )}
      <p>
        {BOUNDS[claim.bound]} <strong>{odds}</strong>
        {odds.endsWith("%") && " of"} pairs of different {subject}s look this much alike. A match needs{" "}
        {oneIn(verdict.threshold)} or rarer.
        {verdict.simulated && (
          <strong> For a photo, this rate comes from simulation: no real finger photos were measured.</strong>
        )}
      </p>
      <RateGauge {...claim} threshold={verdict.threshold} />
      <Readouts>
        <Readout name="False match rate" value={claim.rate} as={() => wordsOf(claim)} />
        <Readout name="Score" value={verdict.score} as={number} />
      </Readouts>
    </>
  );
}

/** Why there can be no verdict until the user acts. */
export interface Obstacle {
  title: string;
  text: string;
}

interface Props {
  verdict: Task<Verdict>;
  /** What the two images may share. */
  subject: string;
  obstacle?: Obstacle;
  /** It comes straight after the headline. */
  detail?: ComponentChildren;
  children?: ComponentChildren;
}

export function VerdictCard({ verdict: { value, error }, subject, obstacle, detail, children }: Props) {
  return (
    <section
      class="card verdict"
      aria-label="Verdict"
      data-match={value && String(value.match)}
      data-decision={value?.decision}
    >
      <div class="verdict-outcome" role="status">
        <Headline
          text={value ? titleOf(value, subject) : (obstacle?.title ?? (error ? "No verdict" : "Comparing…"))}
          badge={value && <Icon name={ICONS[value.decision]} />}
          news={value}
        />
        {detail}
        {value ? <Outcome verdict={value} subject={subject} /> : obstacle && <p>{obstacle.text}</p>}
      </div>
      <Problem error={error} />
      {children}
    </section>
  );
}
