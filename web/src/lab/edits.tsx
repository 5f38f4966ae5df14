import { useState } from "preact/hooks";
import { useDocumentEvent } from "../state/route";

/** How many changes can be undone. */
const KEPT_VERSIONS = 50;

/** The user's changes to something. `undefined` stands for the original. */
export interface Edits<T> {
  current: T | undefined;
  /** A change that `continues` the last is undone with it, as the moves of one stroke are. */
  change(next: (old: T | undefined) => T | undefined, continues?: boolean): void;
  undo?(): void;
}

/** Each `subject` has changes of its own, which are still there when it comes back. */
export function useEdits<T>(subject?: unknown): Edits<T> {
  type Versions = (T | undefined)[];
  const [histories, setHistories] = useState(new Map<unknown, Versions>());
  const update = (next: (versions: Versions) => Versions) =>
    setHistories((old) => new Map(old).set(subject, next(old.get(subject) ?? [])));
  const versions = histories.get(subject) ?? [];
  return {
    current: versions.at(-1),
    change: (next, continues) =>
      update((old) => [...(continues ? old.slice(0, -1) : old.slice(-KEPT_VERSIONS)), next(old.at(-1))]),
    undo: versions.length > 0 ? () => update((old) => old.slice(0, -1)) : undefined,
  };
}

/** Undo, which Ctrl+Z also does; Clear, if there is a `blank`; and Reset. */
export function EditButtons<T>({
  edits: { change, undo },
  blank,
}: {
  edits: Edits<T>;
  blank?(): T | undefined;
}) {
  useDocumentEvent("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
    const isUndo = key.toLowerCase() === "z" && (ctrlKey || metaKey) && !shiftKey;
    if (isUndo && !(target instanceof HTMLTextAreaElement)) undo?.();
  });
  return (
    <div class="row toolbar">
      <button type="button" disabled={!undo} onClick={undo}>
        Undo
      </button>
      {blank && (
        <button type="button" onClick={() => change(blank)}>
          Clear
        </button>
      )}
      <button type="button" onClick={() => change(() => undefined)}>
        Reset
      </button>
    </div>
  );
}
