import { useState } from "preact/hooks";
import { useStore } from "../state/store";
import { useTask } from "../state/task";
import { Choice, NumberField, titlesOf } from "../ui/controls";
import { PairPanel } from "../ui/PairPanel";
import { otherSide, SIDES, type Side, sampleIn } from "../ui/pair";
import { useSlot } from "../ui/slot";
import { Intro, OutsideLink, Section } from "../ui/text";
import type { Picture } from "../worker/pictures";
import { engine } from "../worker/pool";
import { GridFeatures } from "./GridFeatures";
import { Stages } from "./Stages";
import { eyePair, SAMPLES } from "./samples";
import { Why } from "./Why";
import "./iris.css";

const PAPER_GRIDS = { "3x9": "3 × 9", "3x18": "3 × 18", "3x27": "3 × 27", "6x54": "6 × 54" };
const EYES = { a: "Eye A", b: "Eye B" };
const LEVELS = { 0: "Darkest", 1: "Darker", 2: "Middle", 3: "Lighter", 4: "Lightest" };

/** The pictures in which an eye was found. A template has none. */
type Props = { eyes: Record<Side, Picture | undefined> };

function EulerMaps({ eyes }: Props) {
  const [level, setLevel] = useState("1");
  return (
    <Section
      title="From a photo to Euler maps"
      lead="The ring of the iris is unwrapped into a strip, and its contrast is evened out. Below a threshold, the iris’s dark pits are pieces and bright spots are holes."
    >
      <div class="iris-sides">
        {SIDES.map((side) => {
          const picture = eyes[side];
          return picture && <Stages key={side} title={EYES[side]} picture={picture} level={Number(level)} />;
        })}
      </div>
      <Choice<string>
        label="Threshold of the Euler maps"
        value={level}
        options={LEVELS}
        onChange={setLevel}
      />
    </Section>
  );
}

function Cells({ eyes }: Props) {
  const [wanted, setShown] = useState<Side>("a");
  const shown = eyes[wanted] ? wanted : otherSide(wanted);
  const strip = eyes[shown];
  const [grid, setGrid] = useState("6x54");
  const [rows = 1, columns = 1] = grid.split("x").map(Number);
  return (
    <Section
      title="Pieces and holes, cell by cell"
      lead={
        <>
          The paper{" "}
          <cite>
            Topological Invariant-Based Iris Identification via Digital Homology and Machine Learning
          </cite>{" "}
          keeps the pixels no lighter than the strip’s mean, cuts the strip into a grid, and counts the{" "}
          <a href="#/learn/pieces">pieces and holes</a> in each cell. The verdict does not depend on this.
        </>
      }
    >
      <div class="row">
        <Choice label="Show" value={shown} options={EYES} onChange={setShown} />
        <Choice<string> label="The paper’s grids" value={grid} options={PAPER_GRIDS} onChange={setGrid} />
        <NumberField
          label="Rows"
          min={1}
          value={rows}
          onChange={(value = rows) => setGrid(`${value}x${columns}`)}
        />
        <NumberField
          label="Columns"
          min={1}
          value={columns}
          onChange={(value = columns) => setGrid(`${rows}x${value}`)}
        />
      </div>
      {strip && <GridFeatures strip={strip.grid} grid={grid} />}
    </Section>
  );
}

export function Iris() {
  const pair = useStore(eyePair);
  const slots = { a: useSlot(pair.a, "eye"), b: useSlot(pair.b, "eye") };
  const [a, b] = [slots.a.reading, slots.b.reading];
  const verdict = useTask(() => a && b && engine.verify(a.template, b.template), [a, b]);
  const eyes = { a: a && slots.a.picture, b: b && slots.b.picture };

  return (
    <>
      <div class="row spread">
        <Intro title="Are these irises the same?">
          Drop two close photos of eyes, best in near-infrared light, or irises already unwrapped into strips.
        </Intro>
        <Choice
          label="Or try a synthetic sample"
          value={sampleIn(pair, SAMPLES)}
          options={titlesOf(SAMPLES)}
          onChange={(name) => eyePair.set(SAMPLES[name])}
        />
      </div>

      <PairPanel class="iris-pair" subject="eye" titles={EYES} {...{ slots, verdict }}>
        <p class="note">
          The verdict compares maps of the local Euler number (pieces minus holes) at five thresholds, and
          allows for a turn of the eye. Its rates were measured on near-infrared pictures only, from the{" "}
          <OutsideLink href="https://www4.comp.polyu.edu.hk/~csajaykr/IITD/Database_Iris.htm">
            IIT Delhi iris database
          </OutsideLink>
          .
        </p>
      </PairPanel>

      {a && b && (
        <Section
          title="Why"
          lead="The two are turned until their maps agree best, a sector at a time. The score adds up that agreement."
        >
          <Why a={a.template} b={b.template} />
        </Section>
      )}

      <div class="stack" hidden={!eyes.a && !eyes.b}>
        <EulerMaps eyes={eyes} />
        <Cells eyes={eyes} />
      </div>
    </>
  );
}
