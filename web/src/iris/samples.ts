import { createStore } from "../state/store";
import type { Entry, Pair } from "../ui/pair";

export const IRIS_METHOD = "iris-euler";

function eye(identity: number, impression: number, openness?: number): Entry {
  return {
    source: { name: `Eye ${identity}, photo ${impression}`, eye: { identity, impression, openness } },
  };
}

const strip: Entry = { source: { name: "Eye 1, strip", iris: { identity: 1, impression: 2 } } };

export const SAMPLES = {
  same: { title: "Same eye", a: eye(1, 1), b: eye(1, 2) },
  different: { title: "Different eyes", a: eye(1, 1), b: eye(2, 1) },
  squinting: { title: "Half shut", a: eye(1, 1), b: eye(1, 3, 0.62) },
  strip: { title: "Eye and strip", a: eye(1, 1), b: strip },
};

/** What the Iris view shows. The benchmark puts its errors here. */
export const eyePair = createStore<Pair>(SAMPLES.same);
