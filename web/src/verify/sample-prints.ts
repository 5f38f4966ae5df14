const WHORL = { identity: 4, pattern: "whorl", quality: 0.95 } as const;

/** The recipes for Verify's sample pairs. The tests make the same images from them. */
export const SAMPLE_PRINTS = {
  same: [
    { ...WHORL, impression: 1 },
    { ...WHORL, impression: 5 },
  ],
  different: [
    { ...WHORL, impression: 1 },
    { ...WHORL, identity: 6, impression: 1 },
  ],
  // A light touch and a heavy one: LPOT's loops follow the width of the ridges.
  hard: [
    { ...WHORL, identity: 3, impression: 1 },
    { ...WHORL, identity: 3, impression: 2, quality: 0.6, pose: { x: 8, y: 6, degrees: 70 } },
  ],
} as const;

const PHOTO = { ...WHORL, width: 720, height: 720, skin: 0.35, frontCamera: false } as const;

export const SAMPLE_PHOTOS = [
  { ...PHOTO, impression: 1, background: "wood", size: 0.45, pose: { x: 0, y: 0, degrees: 12 } },
  { ...PHOTO, impression: 2, background: "keyboard", size: 0.4, pose: { x: 0, y: 0, degrees: -40 } },
] as const;
