import { load } from "topoprint";
import { describe, expect, test } from "vitest";
import { bytesOf, failure, sample } from "../support/project.js";

const tp = await load();
const scan = tp.decode(bytesOf(sample("prints/1_1.png")));
const other = tp.decode(bytesOf(sample("prints/2_1.png")));

function twoFingers() {
  const [width, height] = [3 * scan.width, scan.height];
  const data = new Uint8Array(width * height).fill(255);
  for (const [index, print] of [scan, other].entries()) {
    for (let y = 0; y < height; y++) {
      const row = print.data.subarray(y * print.width, (y + 1) * print.width);
      data.set(row, y * width + 2 * index * print.width);
    }
  }
  return { width, height, data };
}

describe("paperStages with a template", () => {
  test.each([
    { name: "a scan", image: scan, captures: 1 },
    { name: "a scan of twice the resolution", image: tp.resize(scan, 600, 600), captures: 1 },
    { name: "a scan of a given resolution", image: scan, dpi: 450, captures: 1 },
    { name: "two fingers", image: twoFingers(), captures: 2 },
    { name: "a photo", image: tp.synthesizePhoto({ identity: 1, size: 0.45, quality: 0.8 }), captures: 2 },
  ])("completes it as extract would: $name", ({ image, dpi, captures }) => {
    const template = tp.extract(image, { dpi });
    expect(tp.captures(template)).toHaveLength(captures);
    const whole = tp.extract(image, { dpi, methods: ["vortex", "paper"] });
    expect(tp.paperStages(image, { template }).features).toEqual(whole);
    expect(tp.paperStages(image, { template: whole }).features).toEqual(whole);
  });

  test("gives one that scores as its stored bytes do in another instance", async () => {
    const fresh = await load();
    const [a, b] = [scan, other].map(
      (image) => tp.paperStages(image, { template: tp.extract(image) }).features,
    );
    for (const { name: method } of tp.methods().filter(({ group }) => group === "paper"))
      expect(tp.verify(a, b, { method })).toEqual(fresh.verify(a, b, { method }));
  });

  test("refuses one that does not fit", () => {
    const template = tp.extract(scan);
    const eye = tp.synthesizeEye();
    for (const call of [
      () => tp.paperStages(other, { template }),
      () => tp.paperStages(scan, { template, dpi: 500 }),
      () => tp.paperStages(scan, { template: tp.paperStages(scan).features }),
      () => tp.paperStages(eye, { template: tp.extract(eye) }),
    ])
      expect(call).toThrow(failure("invalid_argument"));
  });
});
