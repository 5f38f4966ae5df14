import type { Lesson } from "./lesson";
import { algorithm } from "./lessons/algorithm";
import { barcodes } from "./lessons/barcodes";
import { decisions } from "./lessons/decisions";
import { distance } from "./lessons/distance";
import { errors } from "./lessons/errors";
import { matchings } from "./lessons/matchings";
import { pieces } from "./lessons/pieces";
import { points } from "./lessons/points";
import { simplices } from "./lessons/simplices";
import { stability } from "./lessons/stability";
import { thresholds } from "./lessons/thresholds";
import { transport } from "./lessons/transport";
import { vectors } from "./lessons/vectors";
import { voids } from "./lessons/voids";
import { vortices } from "./lessons/vortices";

export interface Course {
  title: string;
  /** In order, by the last part of their routes. */
  lessons: Record<string, Lesson>;
  /** Where the last lesson leads. */
  sequel: { href: string; text: string };
}

export const COURSES: [Course, ...Course[]] = [
  {
    title: "Persistence",
    lessons: {
      pieces,
      thresholds,
      barcodes,
      distance,
      simplices,
      points,
      algorithm,
      voids,
      matchings,
      stability,
      vectors,
      decisions,
    },
    sequel: { href: "#/lab", text: "On to the Lab" },
  },
  {
    title: "The matchers",
    lessons: { transport, vortices, errors },
    sequel: { href: "#/verify", text: "On to Verify" },
  },
];
