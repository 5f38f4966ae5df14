import { format } from "d3-format";
import type { BenchmarkSummary } from "topoprint";
import { number } from "../ui/format";

const percent = format(".1%");

const COLUMNS = [
  { key: "auc", title: "Area under ROC", show: format(".3f") },
  { key: "eer", title: "Equal error rate", show: percent },
  { key: "fmr100", title: "Missed at 1% false matches", show: percent },
  { key: "fmr1000", title: "Missed at 0.1% false matches", show: percent },
  { key: "rank1", title: "Found first in a search", show: percent },
] as const;

export function FiguresTable({ methods, protocol }: BenchmarkSummary) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it on a narrow screen.
    <section class="scroll" aria-label="Figures of each method" tabIndex={0}>
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">Method</th>
            {COLUMNS.map(({ key, title }) => (
              <th key={key} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(methods).map(([name, figures]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {COLUMNS.map(({ key, show }) => {
                const value = figures[key];
                return (
                  <td key={key}>
                    {value === undefined ? "–" : <data value={value}>{show(value)}</data>}
                    {key === "rank1" && figures.rank1_gallery !== undefined && (
                      <span class="note"> among {number(figures.rank1_gallery)}</span>
                    )}
                    {key === "eer" && (
                      <span class="note"> ({figures.intervals.eer.map(percent).join(" to ")})</span>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="note">
        {protocol === "folds" &&
          "Figures are means over the folds, each of which holds only its own identities. "}
        In brackets is the 95% interval, from resampling identities. A dash stands for a figure that these
        pairs cannot support.
      </p>
    </section>
  );
}
