import { useId } from "preact/hooks";
import type { Reading } from "topoprint";

interface Props {
  /** Each way in which the names can be read. */
  guesses: Reading[] | undefined;
  /** The one that a run would use. */
  reading: Reading | undefined;
  onChoose(pattern: string): void;
}

/** What was understood of a folder's names. Where they allow several readings, none is taken for granted. */
export function Readings({ guesses = [], reading, onChoose }: Props) {
  const group = useId();
  const isOffered = guesses.length > 1 && guesses.some(({ pattern }) => pattern === reading?.pattern);
  return (
    <>
      {guesses.length > 1 && (
        <fieldset class="readings">
          <legend>These names can be read in {guesses.length} ways. Which is right?</legend>
          {guesses.map(({ pattern, summary }) => (
            <label key={pattern} class="checkbox">
              <input
                type="radio"
                name={group}
                checked={pattern === reading?.pattern}
                onChange={() => onChoose(pattern)}
              />
              {summary}
            </label>
          ))}
        </fieldset>
      )}
      <div class="understood" role="status">
        {reading && !isOffered && <p>{reading.summary}</p>}
        {reading?.notes.map((note) => (
          <p key={note} class="note">
            {note}
          </p>
        ))}
      </div>
    </>
  );
}
