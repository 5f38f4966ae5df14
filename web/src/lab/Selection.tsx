import { useMemo } from "preact/hooks";
import { Select } from "../ui/controls";
import { listedPairs } from "./Barcode";
import { kindOf, type Linked, type PairId, pairOf } from "./explorer";
import { levelReaching, levelText } from "./levels";

const keyOf = (pair: PairId | undefined) => (pair ? `${pair.dimension} ${pair.index}` : "none");

type End = "birth" | "death";

/** Names the selected pair and jumps to its ends. The list is also the keyboard's way into the plots. */
export function Selection({ explorer, onJump }: Linked & { onJump?(pair: PairId, end: End): void }) {
  const { analysis, selection, select, setLevel } = explorer;
  const { stops } = analysis;
  return useMemo(() => {
    const pairs = listedPairs(explorer);
    const names = pairs.map((pair) => {
      const { birth, death } = pairOf(analysis, pair);
      const life = `from ${levelText(stops, birth)} to ${levelText(stops, death)}`;
      return [keyOf(pair), `${kindOf(pair.dimension).noun} ${life}`];
    });
    function jump(text: string, end: End) {
      const value = selection ? pairOf(analysis, selection)[end] : Infinity;
      function go() {
        setLevel(levelReaching(stops, value));
        if (selection) onJump?.(selection, end);
      }
      return (
        <button type="button" disabled={!Number.isFinite(value)} onClick={go}>
          {text}
        </button>
      );
    }
    return (
      <div class="row toolbar">
        <Select<string>
          label="Selected"
          value={keyOf(selection)}
          options={{ none: "Nothing", ...Object.fromEntries(names) }}
          onChange={(key) => select(pairs.find((pair) => keyOf(pair) === key))}
        />
        {jump("○ Birth", "birth")}
        {jump("✕ Death", "death")}
      </div>
    );
  }, [analysis, selection]);
}
