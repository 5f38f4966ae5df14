import { load } from "topoprint";
import { expect, test } from "vitest";

const tp = await load();
const photo = tp.synthesizePhoto({
  identity: 1,
  size: 0.45,
  quality: 0.8,
  pose: { x: 0, y: 0, degrees: 30 },
});

test("photoStages gives the outline, and vortices that map back inside it", () => {
  const stages = tp.photoStages(photo);
  if (!stages) throw new Error("no finger was found");
  const { outline, flattened, vortices, photoX, photoY } = stages;
  expect(vortices.length).toBeGreaterThan(10);
  for (const vortex of vortices) {
    const index = Math.round(vortex.y) * flattened.width + Math.round(vortex.x);
    const [x, y] = [photoX.data[index], photoY.data[index]];
    const crossings = outline.filter((a, i) => {
      const b = outline[(i + 1) % outline.length];
      return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
    });
    expect(crossings.length % 2).toBe(1);
  }
  const row = (data: Uint8Array) => data.slice(200 * flattened.width, 201 * flattened.width);
  const twin = tp.photoStages(photo, { mirrored: true });
  expect(twin && row(twin.flattened.data)).toEqual(row(flattened.data).reverse());
  expect(tp.photoStages(tp.synthesizePrint())).toBeNull();
});

test("assessFrame reads an ImageData", () => {
  const data = Uint8ClampedArray.from({ length: 4 * photo.data.length }, (_, i) =>
    i % 4 === 3 ? 255 : photo.data[i >> 2],
  );
  const frame = { width: photo.width, height: photo.height, data };
  expect(tp.assessFrame(frame)).toMatchObject({ advice: "good", message: "Good: hold still" });
  data.fill(255);
  expect(tp.assessFrame(frame)).toMatchObject({ advice: "no_finger", score: 0, outline: [] });
});
