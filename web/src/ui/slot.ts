import type { Capture } from "topoprint";
import { useTask } from "../state/task";
import type { Reading } from "../worker/captures";
import type { Picture } from "../worker/pictures";
import { engine } from "../worker/pool";
import type { Entry } from "./pair";
import { SUBJECTS, type Subject, subjectOf } from "./subjects";

/** What is known so far of one side of a pair. */
export interface SlotState {
  /** A template has none. */
  picture?: Picture;
  reading?: Reading;
  /** What it shows, if that belongs in another view. */
  misplaced?: Subject;
  error?: Error;
}

/** Opens an image or a template, and finds the fingers or the eye in it. */
export function useSlot(entry: Entry | undefined, subject: Subject): SlotState {
  const opened = useTask(() => entry && engine.openInput(entry.source), [entry?.source]);
  const { picture, input } = opened.value ?? {};
  const fallback = subject === "finger" ? undefined : SUBJECTS[subject].method;
  const { value: reading, error } = useTask(
    () => input && engine.readCaptures(input, { dpi: entry?.dpi, fallback }),
    [input, entry?.dpi],
  );
  const shown = reading && subjectOf(reading.method);
  return shown === subject
    ? { picture, reading }
    : { picture, misplaced: shown, error: opened.error ?? error };
}

/** The fingers of an image from left to right, without the mirrored twin of a photo. */
export const fingersIn = ({ captures }: Reading): Capture[] =>
  captures
    .filter(({ mirrored }) => !mirrored)
    .sort((first, second) => first.corner.x + first.width / 2 - (second.corner.x + second.width / 2));
