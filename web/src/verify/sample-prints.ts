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
  // Summaries of a whole print change when a part of it is missing.
  hard: [
    { ...WHORL, identity: 3, impression: 11 },
    { ...WHORL, identity: 3, impression: 16, quality: 0.3, pose: { x: 95, y: 60, degrees: 50 } },
  ],
} as const;

const PHOTO = { ...WHORL, width: 720, height: 720, skin: 0.35, frontCamera: false } as const;

export const SAMPLE_PHOTOS = [
  { ...PHOTO, impression: 1, background: "wood", size: 0.45, pose: { x: 0, y: 0, degrees: 12 } },
  { ...PHOTO, impression: 5, background: "cloth", size: 0.4, pose: { x: 0, y: 0, degrees: -40 } },
] as const;
