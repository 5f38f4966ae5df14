import { useMemo } from "preact/hooks";
import { CameraButton } from "../camera/CameraButton";
import { useStore } from "../state/store";
import { Choice, NumberField, titlesOf } from "../ui/controls";
import { number } from "../ui/format";
import { PairPanel } from "../ui/PairPanel";
import { Problem } from "../ui/Problem";
import { type Side, sampleIn } from "../ui/pair";
import { Intro, Working } from "../ui/text";
import { type Comparison, useComparison } from "./comparison";
import { Flattening } from "./Flattening";
import { InputHelp } from "./InputHelp";
import { Methods } from "./Methods";
import { OriginNote } from "./OriginNote";
import { Pipeline } from "./Pipeline";
import { printPair, SAMPLES } from "./samples";
import { Why } from "./Why";
import "./verify.css";

const TITLES = { a: "Print A", b: "Print B" };

function Reasons({ slots, traced, explanation, explanationError, paper, methods, paperError }: Comparison) {
  // Each later step would otherwise draw every vortex again.
  const why = useMemo(
    () =>
      traced &&
      explanation && (
        <Why {...traced} explanation={explanation}>
          <Flattening {...{ slots, traced }} />
        </Why>
      ),
    [explanation],
  );
  if (!slots.a.picture || !slots.b.picture) {
    return (
      <p class="note">A template holds no picture. Give both images to see the reasons for the verdict.</p>
    );
  }
  return (
    <>
      {why}
      <Problem error={explanationError} />
      {paper && methods && <Pipeline {...paper} />}
      {methods && <Methods verdicts={methods} />}
      <Problem
        error={
          paperError &&
          new Error(
            `the paper’s methods, which play no part in the verdict, cannot run on this pair (${paperError.message})`,
          )
        }
      />
      {!methods && !paperError && !explanationError && <Working />}
    </>
  );
}

export function Verify() {
  const pair = useStore(printPair);
  const comparison = useComparison(pair);
  const { slots, verdict, traced, methods } = comparison;
  const sample = sampleIn(pair, SAMPLES);

  function dpiField(side: Side) {
    const { picture, reading, misplaced } = slots[side];
    const entry = pair[side];
    // A photo's scale comes from the finger, and a template's is settled.
    if (!entry || !picture || misplaced || reading?.quality.kind === "photo") return null;
    return (
      <NumberField
        label="dpi"
        placeholder={number(traced?.[side].dpi ?? 500)}
        value={entry.dpi}
        onChange={(dpi) => printPair.set({ ...pair, [side]: { ...entry, dpi } })}
      />
    );
  }

  return (
    <>
      <div class="row spread">
        <Intro title="Are these prints from the same finger?">
          Photograph your finger twice, or drop, paste or choose two images. They never leave this tab.
        </Intro>
        <Choice
          label="Or try a synthetic sample"
          value={sample}
          options={titlesOf(SAMPLES)}
          onChange={(name) => printPair.set(SAMPLES[name])}
        />
      </div>
      {pair.origin && <OriginNote origin={pair.origin} methods={methods} />}
      <PairPanel
        class="verify-pair"
        subject="finger"
        titles={TITLES}
        {...{ slots, verdict }}
        buttons={(side, place) => <CameraButton title={TITLES[side]} onPhoto={place} />}
        fields={dpiField}
      >
        {verdict.value && (
          <p class="note">
            {sample && `${SAMPLES[sample].remark} `}
            The rate is an estimate from other people’s prints. This is not for access control or forensic
            use.
          </p>
        )}
      </PairPanel>
      <InputHelp />
      {verdict.value && <Reasons {...comparison} />}
    </>
  );
}
