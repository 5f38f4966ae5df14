import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Verdict } from "topoprint";
import { useStore } from "../state/store";
import type { Task } from "../state/task";
import type { Source } from "../worker/pictures";
import { useDroppedFiles, usePastedFiles } from "./files";
import { ImageSlot } from "./ImageSlot";
import { freeSide, otherSide, type Pair, SIDES, type Side, withSources } from "./pair";
import { fingersIn, type SlotState } from "./slot";
import { openPair, SUBJECTS, type Subject } from "./subjects";
import { type Obstacle, VerdictCard } from "./VerdictCard";

interface Props {
  class: string;
  subject: Subject;
  titles: Record<Side, string>;
  slots: Record<Side, SlotState>;
  verdict: Task<Verdict>;
  /** More buttons for a slot. `place` puts an image in it. */
  buttons?(side: Side, place: (source: Source) => void): ComponentChildren;
  fields?(side: Side): ComponentChildren;
  /** Notes, under the verdict. */
  children?: ComponentChildren;
}

/** The capture of one side that a verdict is about. */
export const chosenIn = ({ reading }: SlotState, side: Side, verdict: Verdict | undefined) =>
  verdict && reading?.captures[side === "a" ? verdict.captureA : verdict.captureB];

function obstacleOf({ subject, titles, slots }: Props, pair: Pair): Obstacle | undefined {
  for (const side of SIDES) {
    const { misplaced, error } = slots[side];
    if (misplaced) {
      const { noun, view } = SUBJECTS[misplaced];
      return { title: "No verdict", text: `${titles[side]} shows ${noun}, which the ${view} view compares.` };
    }
    if (error) {
      return {
        title: "No verdict",
        text: `${titles[side]} cannot be compared. The message beside it says why.`,
      };
    }
  }
  const [empty, alsoEmpty] = SIDES.filter((side) => !pair[side]);
  if (alsoEmpty) return { title: "Add two images", text: "Drop, paste or choose them, or try a sample." };
  const text = `Put another image in ${empty && titles[empty]}, to learn whether it shows the same ${subject}.`;
  return empty && { title: "Add a second image", text };
}

function WhichFinger({ titles, slots, verdict: { value: verdict } }: Props) {
  const places = SIDES.flatMap((side) => {
    const { reading } = slots[side];
    const fingers = reading ? fingersIn(reading) : [];
    const chosen = chosenIn(slots[side], side, verdict);
    const number = chosen ? 1 + fingers.indexOf(chosen) : 0;
    return fingers.length > 1 && number > 0
      ? `finger ${number} of the ${fingers.length} in ${titles[side]}`
      : [];
  });
  if (places.length === 0) return null;
  if (places.length === SIDES.length) {
    return (
      <p>
        Both images hold several fingers, so two must agree. The verdict is that of the second closest pair:{" "}
        <strong>{places.join(" with ")}</strong>, counted from the left.
      </p>
    );
  }
  return (
    <p>
      {verdict?.match ? "The match is" : "The closest is"} <strong>{places[0]}</strong>, counted from the
      left. Each was tried, and the rate allows for that.
    </p>
  );
}

/** Two slots and their verdict. It takes the files that are pasted or dropped anywhere on the page. */
export function PairPanel(props: Props) {
  const { subject, titles, slots, verdict, buttons, fields, children } = props;
  const store = SUBJECTS[subject].pair;
  const pair = useStore(store);
  const lastFilled = useRef<Side>("b");
  const [surplus, setSurplus] = useState<{ pair: Pair; files: number }>();

  function place(side: Side, sources: Source[]) {
    lastFilled.current = sources.length > 1 ? "b" : side;
    store.set(withSources(store.get(), side, sources));
    setSurplus(sources.length > SIDES.length ? { pair: store.get(), files: sources.length } : undefined);
  }
  const placeFiles = (side: Side, files: File[]) =>
    place(
      side,
      files.map((file) => ({ name: file.name, file })),
    );
  function placeAnywhere(files: File[]) {
    const unusable = SIDES.find((side) => slots[side].error || slots[side].misplaced);
    placeFiles(unusable ?? freeSide(store.get()) ?? otherSide(lastFilled.current), files);
  }
  usePastedFiles(placeAnywhere);
  useDroppedFiles((transfer) => placeAnywhere([...transfer.files]));

  function move(side: Side) {
    const { misplaced } = slots[side];
    if (!misplaced) return;
    const sources = SIDES.flatMap((one) => (slots[one].misplaced && pair[one]?.source) || []);
    const there = SUBJECTS[misplaced].pair.get();
    openPair(misplaced, withSources(there, freeSide(there) ?? side, sources));
  }

  return (
    <div class={props.class}>
      {SIDES.map((side) => (
        <ImageSlot
          key={side}
          title={titles[side]}
          entry={pair[side]}
          {...slots[side]}
          chosen={chosenIn(slots[side], side, verdict.value)}
          onFiles={(files) => placeFiles(side, files)}
          onEmpty={() => store.set({ [otherSide(side)]: pair[otherSide(side)] })}
          onMove={() => move(side)}
          buttons={buttons?.(side, (source) => place(side, [source]))}
          fields={fields?.(side)}
        />
      ))}
      <VerdictCard
        verdict={verdict}
        subject={subject}
        obstacle={obstacleOf(props, pair)}
        detail={<WhichFinger {...props} />}
      >
        {surplus?.pair === pair && (
          <p class="problem" role="alert">
            Only the first two of your {surplus.files} files are compared. The{" "}
            <a href="#/benchmark">Benchmark</a> takes a whole folder.
          </p>
        )}
        {children}
      </VerdictCard>
    </div>
  );
}
