import type { Picture } from "./picture";

const SIDE = 33;
/** Flat greys leave no short bars. */
const GREY = { wall: 40, patch: 110, inside: 190, outside: 235 };

/** The grey at a distance from the middle of a hollow, in voxels. */
const hollow = (distance: number, outer: number, wall = GREY.wall) =>
  distance > outer ? GREY.outside : distance > outer - 3 ? wall : GREY.inside;

/** Each gives the grey at a place, in voxels from the centre. */
export const SOLIDS = {
  ball: {
    title: "Hollow ball",
    grey: (x: number, y: number, z: number) =>
      hollow(Math.hypot(x, y, z), 13.5, z > 7 ? GREY.patch : GREY.wall),
  },
  tube: {
    title: "Tube",
    grey: (x: number, y: number, z: number) =>
      Math.abs(z) > 12 ? GREY.outside : hollow(Math.hypot(x, y), 13.5),
  },
  doughnut: {
    title: "Hollow doughnut",
    grey: (x: number, y: number, z: number) => hollow(Math.hypot(Math.hypot(x, y) - 9.3, z), 5.9),
  },
};

export function volumeOf(solid: keyof typeof SOLIDS): Picture {
  const along = (index: number, stride: number) => (Math.floor(index / stride) % SIDE) - (SIDE - 1) / 2;
  const data = Uint8Array.from({ length: SIDE ** 3 }, (_, index) =>
    SOLIDS[solid].grey(along(index, 1), along(index, SIDE), along(index, SIDE ** 2)),
  );
  return { width: SIDE, height: SIDE, depth: SIDE, data };
}
