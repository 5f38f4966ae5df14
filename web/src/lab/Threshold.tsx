import { count } from "../ui/format";
import { Player } from "../ui/Player";
import { Readout, Readouts } from "../ui/text";
import { bettiName } from "./Curves";
import type { Linked } from "./explorer";
import { flip, levelAt, levelText } from "./levels";

const PLAY_SECONDS = 8;

/** What goes before and after the level, by its unit. */
const PHRASES: Record<string, [string, string]> = { "grey value": ["grey", ""], px: ["distance", " px"] };

export function ThresholdSlider({ explorer: { analysis, unit, level, levelIndex, setLevel } }: Linked) {
  const { stops } = analysis;
  const [before, after] = PHRASES[unit] ?? ["edge length", ""];
  return (
    <Player
      label="Threshold"
      text={`${before} ${stops.descending ? "≥" : "≤"} ${levelText(stops, level)}${after}`}
      position={flip(stops, levelIndex)}
      last={stops.count - 1}
      seconds={PLAY_SECONDS}
      onChange={(position) => setLevel(levelAt(stops, flip(stops, position)))}
    />
  );
}

export function Counts({ explorer, euler }: Linked & { euler?: ArrayLike<number> }) {
  const { analysis, levelIndex } = explorer;
  return (
    <Readouts>
      {analysis.betti.map((curve, dimension) => (
        <Readout key={dimension} name={bettiName(explorer, dimension)} value={curve[levelIndex]} as={count} />
      ))}
      {euler && <Readout name="Euler number, χ" value={euler[levelIndex]} as={count} />}
    </Readouts>
  );
}
