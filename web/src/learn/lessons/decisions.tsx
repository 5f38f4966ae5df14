import { range } from "d3-array";
import { useState } from "preact/hooks";
import { CurvePlot } from "../../plots/CurvePlot";
import { BLUE, ORANGE } from "../../plots/colors";
import { GridImage } from "../../plots/GridImage";
import { useTask } from "../../state/task";
import { Select, titlesOf } from "../../ui/controls";
import { Figure, Readout, Readouts, Working } from "../../ui/text";
import { engine } from "../../worker/pool";
import type { Lesson } from "../lesson";
import { EACH, guessesFrom, picturesOf, SETS, type SetName } from "../picture-sets";

const SUMMARIES = {
  betti: "Betti curve",
  image: "Persistence image",
  landscape: "Landscape",
  distances: "Landscape of distances",
  pixels: "The pixels themselves",
};

async function describeSets() {
  const described = Object.keys(SETS).map(async (name) => {
    const pictures = picturesOf(name as SetName);
    return [name, { pictures, vectors: await engine.describe(pictures) }] as const;
  });
  return new Map(await Promise.all(described));
}

function Widget() {
  const { value: sets, error } = useTask(describeSets, []);
  const [name, setName] = useState<SetName>("count");
  const [summary, setSummary] = useState<keyof typeof SUMMARIES>("betti");
  const set = sets?.get(name);
  if (!set) return <Working error={error} />;

  const { kinds } = SETS[name];
  const vectors = set.vectors.map((all) => all[summary]);
  const guesses = guessesFrom(vectors);
  const unlabelled = set.pictures.slice(2 * EACH);
  return (
    <>
      <div class="row">
        <Select label="Pictures" value={name} options={titlesOf(SETS)} onChange={setName} />
        <Select label="Summary" value={summary} options={SUMMARIES} onChange={setSummary} />
        <Readouts>
          <Readout
            name="Guessed right"
            value={guesses.filter(({ right }) => right).length}
            as={(right) => `${right} of ${guesses.length}`}
          />
        </Readouts>
      </div>
      <div class="guesses">
        {kinds.flatMap((kindName, kind) => [
          <strong key={kindName}>{kindName}</strong>,
          ...range(kind, 2 * EACH, 2).map((index) => {
            const [picture, guess] = [unlabelled[index], guesses[index]];
            return (
              <div key={index} class={guess?.right ? undefined : "wrong"}>
                {picture && <GridImage grid={picture} label={`A picture of the kind ${kindName}`} />}
                {guess?.right ? "✓" : "✕"} <span class="guess">{kinds[guess?.kind ?? 0]}</span>
              </div>
            );
          }),
        ])}
      </div>
      <Figure title="The vectors of the first picture in each row">
        <CurvePlot
          key={summary}
          label="One vector of each kind. Where they coincide, the summary is blind."
          x={{ label: "Place in the vector", domain: [1, vectors[0]?.length ?? 1] }}
          y={{ label: "Value" }}
          curves={kinds.map((kindName, kind) => ({
            name: kindName,
            color: kind ? ORANGE : BLUE,
            dashes: kind ? "5 4" : undefined,
            values: vectors[2 * EACH + kind] ?? [],
          }))}
        />
      </Figure>
    </>
  );
}

export const decisions: Lesson = {
  title: "From shapes to decisions",
  text: (
    <>
      <p>
        Vectors let a machine decide. Here are two kinds of picture, one in each row. Each picture’s loops are
        turned into a vector. The machine finds the nearest vector among twelve labelled examples, and guesses
        that example’s kind. This is the <dfn>nearest-neighbour classifier</dfn>. It is judged on pictures
        that are not among its examples, and tossing a coin would get half of them right.
      </p>
      <p>
        Every summary forgets something, and that is its use: it ignores where a ring is, so a few examples
        are enough. But no classifier can recover what was forgotten. A filtration by greys is blind to size,
        which one by distances sees. Both are blind to place, which the pixels see.
      </p>
      <p>So first ask what tells your kinds apart, and then choose the filtration and the summary.</p>
    </>
  ),
  formal:
    "This is the 1-nearest-neighbour rule under the Euclidean distance, scored on a held-out test set. The two pictures of a column differ in one thing alone. A summary that is invariant to it guesses alike for both, and gets exactly half right.",
  Widget,
  challenge: {
    prompt:
      "Choose the nested or staggered bars. Both kinds have the same two births and two deaths, but only in the first does one bar lie inside the other. Which of these is blind to that?",
    answers: [
      {
        text: "The Betti curve",
        right: true,
        reply:
          "It counts the bars alive at each threshold, and that does not depend on which death belongs to which birth. The pairing is just what persistence adds to counting.",
      },
      {
        text: "The persistence image",
        reply: "The bars’ lengths differ, so the points lie in different places.",
      },
      { text: "The landscape", reply: "One tall tent over a small one is not two middling tents." },
    ],
  },
};
