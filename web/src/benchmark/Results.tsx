import { useState } from "preact/hooks";
import type { BenchmarkSummary } from "topoprint";
import { ScoreLegend, ScorePlot } from "../plots/ScorePlot";
import { Select } from "../ui/controls";
import { plural } from "../ui/format";
import { subjectOf } from "../ui/subjects";
import { Figure, Section } from "../ui/text";
import { Downloads } from "./Downloads";
import { FiguresTable } from "./FiguresTable";
import { RocPlot } from "./RocPlot";
import type { Finished } from "./run";
import { WorstErrors } from "./WorstErrors";

function Caveat({ summary, items }: { summary: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <details class="problem" open={items.length <= 5}>
      <summary>{summary}</summary>
      <ul>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
    </details>
  );
}

function Caveats({ failures, duplicates, in_training_set: seen }: BenchmarkSummary) {
  return (
    <>
      <Caveat
        summary={`${plural(failures.length, "image")} failed. A pair that fails counts as the lowest score`}
        items={failures.map(
          ({ file, cause, methods }) =>
            `${file}: ${cause}${methods ? ` (only under ${methods.join(", ")})` : ""}`,
        )}
      />
      <Caveat
        summary={`${plural(duplicates.length, "pair")} of files with the same pixels`}
        items={duplicates.map((pair) => pair.join(" and "))}
      />
      <Caveat
        summary={`The model was fitted on ${plural(seen.length, "image")} of this set, which flatters it`}
        items={seen}
      />
    </>
  );
}

export function Results(finished: Finished) {
  const { dataset, result } = finished;
  const { summary, files } = result;
  const names = Object.keys(summary.methods);
  const [wanted, setName] = useState("");
  const name = names.includes(wanted) ? wanted : (names[0] ?? "");
  const method = summary.methods[name];
  return (
    <Section
      title={
        <>
          Results: {dataset.title}{" "}
          {dataset.synthetic && <span class="tag">Synthetic: not a measure of real accuracy</span>}
        </>
      }
      lead={`${plural(summary.images, "image")} of ${summary.identities} identities, under the ${summary.protocol} protocol.`}
    >
      <Caveats {...summary} />
      <div class="card stack">
        <FiguresTable {...summary} />
        <Downloads files={files} />
      </div>
      <div class="row">
        <Select
          label="Look closely at"
          value={name}
          options={Object.fromEntries(names.map((key) => [key, key]))}
          onChange={setName}
        />
      </div>
      {method && (
        <>
          <div class="card columns result-plots">
            <Figure title="ROC curves: higher is better">
              <RocPlot methods={summary.methods} chosen={name} />
            </Figure>
            <Figure title={`Scores of ${name}`}>
              <ScorePlot
                label={`Histograms of genuine and impostor ${name} scores`}
                histogram={method.histogram}
              />
              <ScoreLegend subject={subjectOf(name)} />
            </Figure>
          </div>
          <WorstErrors finished={finished} name={name} method={method} />
        </>
      )}
    </Section>
  );
}
