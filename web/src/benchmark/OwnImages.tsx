import { useLayoutEffect, useState } from "preact/hooks";
import type { IdentityOptions } from "topoprint";
import { useTask } from "../state/task";
import { NumberField, TextField } from "../ui/controls";
import { FileButton, useDroppedFiles, useDropZone } from "../ui/files";
import { plural } from "../ui/format";
import { Problem } from "../ui/Problem";
import { engine } from "../worker/pool";
import { chosenFiles, type Dataset, datasetOf, droppedFiles, type FoundFile, namesOf } from "./dataset";
import { Readings } from "./Readings";
import type { JobOptions } from "./run";
import { useTable } from "./table";

/** The readings that the names allow, and the one to use: the user's if they gave one, or else the only one. */
function useReadings(dataset: Dataset | undefined, given: IdentityOptions) {
  const read = (options: IdentityOptions) =>
    dataset && engine.readIdentities({ ...namesOf(dataset), ...options });
  const isGiven = given.pattern !== undefined || given.labels !== undefined;
  const guessed = useTask(() => read({}), [dataset]);
  const stated = useTask(() => (isGiven ? read(given) : undefined), [dataset, given.pattern, given.labels]);
  const { value: readings, error } = isGiven ? stated : guessed;
  const guesses = given.labels === undefined ? guessed.value : undefined;
  return { guesses, reading: readings?.length === 1 ? readings[0] : undefined, error };
}

interface Props {
  onOpen(dataset: Dataset): void;
  onRun(dataset: Dataset, options: JobOptions): void;
}

export function OwnImages({ onOpen, onRun }: Props) {
  const [opening, setOpening] = useState<Promise<Dataset>>();
  const [pattern, setPattern] = useState<string>();
  const [dpi, setDpi] = useState<number>();
  const [labels, folds] = [useTable("Labels CSV"), useTable("Folds CSV")];
  const { value: dataset, error } = useTask(() => opening, [opening]);
  useLayoutEffect(() => dataset && onOpen(dataset), [dataset]);
  const given = labels.text === undefined ? { pattern } : { labels: labels.text };
  const { guesses, reading, error: readingError } = useReadings(dataset, given);

  function open(found: FoundFile[] | Promise<FoundFile[]>) {
    setOpening(Promise.resolve(found).then(datasetOf));
    setPattern(undefined);
    // A resolution that was typed before the first folder is meant for it.
    if (dataset) setDpi(undefined);
  }
  const dropZone = useDropZone((transfer) => open(droppedFiles(transfer)));
  useDroppedFiles((transfer) => open(droppedFiles(transfer)));

  return (
    <section class="card stack data-source" aria-label="Your own images" {...dropZone}>
      <h2>Drop a folder here</h2>
      <p class="note">
        Name the images like <code>101_1.tif</code> and <code>101_2.tif</code>, or keep one folder for each
        identity. For other layouts, give a pattern, or a CSV file with the columns <code>file</code> and{" "}
        <code>identity</code>.
      </p>
      <div class="row">
        <FileButton folder onFiles={(files) => open(chosenFiles(files))}>
          Choose a folder
        </FileButton>
        {labels.button}
        {folds.button}
      </div>
      <div class="row">
        {labels.text === undefined && (
          <TextField label="Pattern" placeholder="{folder}/{id}_{n}" value={pattern} onChange={setPattern} />
        )}
        <NumberField label="dpi" placeholder="500" value={dpi} onChange={setDpi} />
      </div>
      <Readings {...{ guesses, reading }} onChoose={setPattern} />
      <Problem error={error ?? labels.error ?? folds.error ?? readingError} />
      <div class="row run">
        <button
          type="button"
          class="primary"
          disabled={!reading || !labels.isReady || !folds.isReady}
          onClick={() => dataset && onRun(dataset, { ...given, dpi, folds: folds.text })}
        >
          Run on this folder
        </button>
        <p class="note" role="status">
          {dataset && `${dataset.title}: ${plural(dataset.sources.length, "image")}`}
          {dataset?.ignored.length ? `, ${plural(dataset.ignored.length, "other file")} ignored` : ""}
        </p>
      </div>
    </section>
  );
}
