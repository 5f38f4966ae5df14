import { writeFileSync } from "node:fs";
import type { Grid } from "topoprint";

/**
 * Writes a film of grey pictures, each held for some frames at 30 a second, and gives the arguments that make
 * Chromium's camera play it in a loop.
 */
export function fakeCamera(path: string, shots: [picture: Grid<Uint8Array>, frames: number][]): string[] {
  const { width = 0, height = 0 } = shots[0]?.[0] ?? {};
  const noColour = Buffer.alloc((width * height) / 2, 128);
  const frames = shots.flatMap(([{ data }, count]) => {
    // Video keeps its greys between 16 and 235.
    const luma = data.map((grey) => 16.5 + (grey * 219) / 255);
    return Array(count).fill(Buffer.concat([Buffer.from("FRAME\n"), luma, noColour]));
  });
  const header = Buffer.from(`YUV4MPEG2 W${width} H${height} F30:1 Ip A1:1 C420jpeg\n`);
  writeFileSync(path, Buffer.concat([header, ...frames]));
  return ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${path}`];
}
