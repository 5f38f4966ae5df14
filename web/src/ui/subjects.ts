import { eyePair, IRIS_METHOD } from "../iris/samples";
import { printPair } from "../verify/samples";
import type { Pair } from "./pair";

/** What a pair may show, and the view that compares it. */
export const SUBJECTS = {
  finger: { noun: "a finger", method: "vortex", view: "Verify", hash: "#/verify", pair: printPair },
  eye: { noun: "an eye", method: IRIS_METHOD, view: "Iris", hash: "#/iris", pair: eyePair },
};

export type Subject = keyof typeof SUBJECTS;

export const subjectOf = (method: string): Subject => (method === SUBJECTS.eye.method ? "eye" : "finger");

export function openPair(subject: Subject, pair: Pair) {
  SUBJECTS[subject].pair.set(pair);
  location.hash = SUBJECTS[subject].hash;
}
