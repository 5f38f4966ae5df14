import { IRIS_METHOD } from "../iris/samples";
import { createStore, useStore } from "../state/store";
import { useTask } from "../state/task";
import { NumberField, Select, Slider, titlesOf } from "../ui/controls";
import { FileButton, useDroppedFiles, useDropZone } from "../ui/files";
import { plural } from "../ui/format";
import { Problem } from "../ui/Problem";
import { engine } from "../worker/pool";
import {
  chosenFiles,
  type Dataset,
  datasetOf,
  droppedFiles,
  type FoundFile,
  syntheticDataset,
} from "./dataset";
import { runBenchmark } from "./run";

const METHOD_SETS = {
  main: { title: "Vortex and the paper’s seven", methods: undefined },
  vortex: { title: "Vortex alone (fastest)", methods: ["vortex"] },
  all: { title: "All, with ablations", methods: ["all"] },
  iris: { title: "Iris, for eyes or strips", methods: [IRIS_METHOD] },
};

const PROTOCOLS = { folds: "Five folds, as in the paper", "all-pairs": "All pairs", fvc: "FVC" };

const form = createStore({
  methods: "main" as keyof typeof METHOD_SETS,
  protocol: "folds" as keyof typeof PROTOCOLS,
  dpi: undefined as number | undefined,
  folds: undefined as File | undefined,
  folder: undefined as Promise<Dataset> | undefined,
  identities: 10,
  impressions: 4,
});

async function readFolds(file: File): Promise<string> {
  const { textFileBytes } = await engine.limits();
  if (file.size > textFileBytes)
    throw new Error(`the folds file is larger than the limit of ${textFileBytes >> 20} MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Spreadsheets save "Unicode text" as UTF-16.
  return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8").decode(
    bytes,
  );
}

export function Setup() {
  const fields = useStore(form);
  const set = (changes: Partial<typeof fields>) => form.set({ ...form.get(), ...changes });
  const { methods, protocol, dpi, identities, impressions } = fields;
  const folder = useTask(() => fields.folder, [fields.folder]);
  const folds = useTask(() => fields.folds && readFolds(fields.folds), [fields.folds]);
  const subject = methods === "iris" ? "eye" : "finger";

  function open(found: FoundFile[] | Promise<FoundFile[]>) {
    const opening = Promise.resolve(found).then(datasetOf);
    set({ folder: opening });
    opening.then(suitMethods, () => {});
    function suitMethods(dataset: Dataset) {
      const now = form.get();
      if (now.folder === opening && (dataset.subject === "eye") !== (now.methods === "iris"))
        set({ methods: dataset.subject === "eye" ? "iris" : "main" });
    }
  }
  const dropZone = useDropZone((transfer) => open(droppedFiles(transfer)));
  useDroppedFiles((transfer) => open(droppedFiles(transfer)));

  function run(dataset: Dataset) {
    const ownData = dataset.synthetic ? {} : { dpi, folds: protocol === "folds" ? folds.value : undefined };
    runBenchmark(dataset, { methods: METHOD_SETS[methods].methods, protocol, ...ownData });
  }

  return (
    <>
      <div class="card row">
        <Select
          label="Methods"
          value={methods}
          options={titlesOf(METHOD_SETS)}
          onChange={(value) => set({ methods: value })}
        />
        <Select
          label="Protocol"
          value={protocol}
          options={PROTOCOLS}
          onChange={(value) => set({ protocol: value })}
        />
        <p class="note protocol-note">
          Five folds refits the methods that learn, and needs ten identities or more. The other two use the
          built-in model.
        </p>
      </div>
      <div class="columns">
        <section class="card stack data-source" aria-label="Your own images" {...dropZone}>
          <h2>Drop a folder here</h2>
          <p class="note">
            Name the images like <code>101_1.tif</code> and <code>101_2.tif</code>, with the identity before
            the last number, or keep one folder for each identity.
          </p>
          <div class="row">
            <FileButton folder onFiles={(files) => open(chosenFiles(files))}>
              Choose a folder
            </FileButton>
            {fields.folds ? (
              <button type="button" onClick={() => set({ folds: undefined })}>
                Remove {fields.folds.name}
              </button>
            ) : (
              <FileButton onFiles={([file]) => set({ folds: file })}>Folds CSV (optional)</FileButton>
            )}
            <NumberField
              label="dpi"
              placeholder="500"
              value={dpi}
              onChange={(value) => set({ dpi: value })}
            />
          </div>
          <Problem error={folder.error ?? folds.error} />
          <div class="row run">
            <button
              type="button"
              class="primary"
              disabled={!folder.value || (fields.folds && folds.value === undefined)}
              onClick={() => folder.value && run(folder.value)}
            >
              Run on this folder
            </button>
            <p class="note" role="status">
              {folder.value && `${folder.value.title}: ${plural(folder.value.sources.length, "image")}`}
              {folder.value?.strays ? `, ${plural(folder.value.strays, "other file")} ignored` : ""}
            </p>
          </div>
        </section>
        <section class="card stack data-source" aria-label="A synthetic set">
          <h2>Or make a synthetic set</h2>
          <p class="note">
            Invented images show how the benchmark works. They say nothing about accuracy on real ones.
          </p>
          <div class="row">
            <Slider
              label={subject === "eye" ? "Eyes" : "Fingers"}
              min={2}
              max={100}
              value={identities}
              onChange={(value) => set({ identities: value })}
            />
            <Slider
              label="Images of each"
              min={2}
              max={8}
              value={impressions}
              onChange={(value) => set({ impressions: value })}
            />
          </div>
          <div class="row run">
            <button
              type="button"
              class="primary"
              onClick={() => run(syntheticDataset(subject, identities, impressions))}
            >
              Generate and run
            </button>
            <p class="note">{plural(identities * impressions, "image")}</p>
          </div>
        </section>
      </div>
    </>
  );
}
