import { IRIS_METHOD } from "../iris/samples";
import { createStore, useStore } from "../state/store";
import { Select, Slider, titlesOf } from "../ui/controls";
import { plural } from "../ui/format";
import { type Dataset, syntheticDataset } from "./dataset";
import { OwnImages } from "./OwnImages";
import { type JobOptions, runBenchmark } from "./run";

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
  identities: 10,
  impressions: 4,
});

export function Setup() {
  const fields = useStore(form);
  const set = (changes: Partial<typeof fields>) => form.set({ ...form.get(), ...changes });
  const { methods, protocol, identities, impressions } = fields;
  const subject = methods === "iris" ? "eye" : "finger";

  function suitMethodsTo(dataset: Dataset) {
    if (dataset.subject !== subject) set({ methods: dataset.subject === "eye" ? "iris" : "main" });
  }

  function run(dataset: Dataset, options: JobOptions = {}) {
    const folds = protocol === "folds" ? options.folds : undefined;
    runBenchmark(dataset, { ...options, methods: METHOD_SETS[methods].methods, protocol, folds });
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
        <OwnImages onOpen={suitMethodsTo} onRun={run} />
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
