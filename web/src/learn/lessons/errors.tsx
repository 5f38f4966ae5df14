import { sum } from "d3-array";
import { useState } from "preact/hooks";
import type { ScoreHistogram } from "topoprint";
import { ScoreLegend, ScorePlot } from "../../plots/ScorePlot";
import { useTask } from "../../state/task";
import { Choice, Slider } from "../../ui/controls";
import { number, percent } from "../../ui/format";
import { Readout, Readouts, Working } from "../../ui/text";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";

const METHODS = { lpot: "lpot", fusion: "fusion", vortex: "vortex" };

function Tradeoff({ histogram }: { histogram: ScoreHistogram }) {
  const { low, high, genuine, impostor } = histogram;
  const [bin, setBin] = useState(impostor.indexOf(Math.max(...impostor)));
  const threshold = low + ((high - low) * bin) / genuine.length;
  return (
    <>
      <ScorePlot
        label="The scores of genuine and impostor pairs"
        histogram={histogram}
        mark={{ score: threshold, text: "threshold" }}
      />
      <ScoreLegend />
      <Slider
        label="Accept scores from"
        text={number(threshold)}
        min={0}
        max={genuine.length}
        value={bin}
        onChange={setBin}
      />
      <Readouts>
        <Readout name="False matches: strangers accepted" value={sum(impostor.slice(bin))} as={percent} />
        <Readout name="False non-matches: owners refused" value={sum(genuine.slice(0, bin))} as={percent} />
      </Readouts>
    </>
  );
}

function Widget() {
  const { value: methods, error } = useTask(() => engine.methods(), []);
  const [name, setName] = useState<keyof typeof METHODS>("lpot");
  const histogram = methods?.find((method) => method.name === name)?.histogram;
  if (!histogram) return <Working error={error} />;
  return (
    <div class="stack tall">
      <Choice label="Method" value={name} options={METHODS} onChange={setName} />
      <Tradeoff key={name} histogram={histogram} />
      <p class="note">
        Verify uses vortex, and the other two are the fingerprint paper’s. These are the scores of the pairs
        that the built-in model was fitted on.
      </p>
    </div>
  );
}

export const errors: Lesson = {
  title: "Error rates",
  text: (
    <>
      <p>
        A matcher gives only a score. To turn it into yes or no, choose a threshold. Pairs of different
        fingers above it are <dfn>false matches</dfn>, and pairs of one finger below it are{" "}
        <dfn>false non-matches</dfn>. Moving the threshold trades one error for the other, and only a better
        method lowers both.
      </p>
      <p>
        Where the two rates meet is the <dfn>equal error rate</dfn>. Verify is far stricter than that: it
        accepts one stranger in 10,000.
      </p>
      <p>
        A false match rate is not the chance that a given match is wrong. Search a million strangers at 1 in
        10,000, and about a hundred will match.
      </p>
    </>
  ),
  formal:
    "At a threshold t, the false match rate (FMR) is the share of impostor scores at or above t, and the false non-match rate (FNMR) is the share of genuine scores below it. The ROC curve plots 1 − FNMR against FMR as t moves.",
  Widget,
  challenge: {
    prompt:
      "With lpot, raise the threshold until no more than 1% of strangers are accepted. How many owners are refused?",
    answers: [
      {
        text: "About 1% as well",
        reply: "The two rates are equal at only one threshold, and it is a lower one.",
      },
      { text: "About one in five", reply: "Keep going until the first number is 1% or less." },
      {
        text: "More than half",
        right: true,
        reply:
          "The heaps overlap so much that shutting out strangers shuts out most owners too. Try the same with vortex.",
      },
    ],
  },
};
