import type { SyntheticPrintOptions } from "topoprint";
import { createStore } from "../state/store";
import type { Entry, Pair } from "../ui/pair";
import { SAMPLE_PHOTOS, SAMPLE_PRINTS } from "./sample-prints";

function entryOf(print: SyntheticPrintOptions & { identity: number; impression: number }): Entry {
  return { source: { name: `Finger ${print.identity}, touch ${print.impression}`, print } };
}

const photoOf = (photo: (typeof SAMPLE_PHOTOS)[number]): Entry => ({
  source: { name: `Finger ${photo.identity}, photo ${photo.impression}`, photo },
});

const sampleOf = ([a, b]: (typeof SAMPLE_PRINTS)[keyof typeof SAMPLE_PRINTS]) => ({
  a: entryOf(a),
  b: entryOf(b),
});

export const SAMPLES = {
  same: {
    title: "Same finger",
    ...sampleOf(SAMPLE_PRINTS.same),
    remark: "Two touches of one invented finger.",
  },
  different: {
    title: "Different fingers",
    ...sampleOf(SAMPLE_PRINTS.different),
    remark: "Two invented fingers with the same kind of pattern.",
  },
  hard: {
    title: "Hard pair",
    ...sampleOf(SAMPLE_PRINTS.hard),
    remark:
      "One invented finger, turned and half off the reader. The paper’s topolr takes it for two, and vortex does not.",
  },
  photos: {
    title: "Photos",
    a: photoOf(SAMPLE_PHOTOS[0]),
    b: photoOf(SAMPLE_PHOTOS[1]),
    remark: "Two simulated phone photos of one invented finger.",
  },
};

/** What Verify shows. The benchmark puts its errors here. */
export const printPair = createStore<Pair>(SAMPLES.same);
