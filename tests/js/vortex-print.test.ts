import { mean } from "d3-array";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { bytesOf, failure, sample } from "../support/project.js";

const tp = await load();
const scan = tp.decode(bytesOf(sample("prints/1_1.png")));

test.each([
  { name: "a scan", image: scan },
  { name: "a scan of twice the resolution", image: tp.resize(scan, 600, 600) },
])("a template redraws the ridges and vortices that its image gave: $name", ({ image }) => {
  const traced = tp.vortexStages(image);
  const { phase, quality, placement, ...rest } = tp.vortexPrint(tp.extract(image));
  expect(traced).toMatchObject(rest);
  expect(placement.step).toBe(traced.placement.step);

  const [left, top] = ["x", "y"].map((axis) =>
    Math.round((placement.origin[axis] - traced.placement.origin[axis]) / placement.step),
  );
  const errors = [...phase.data].flatMap((angle, cell) => {
    const [x, y] = [left + (cell % phase.width), top + Math.floor(cell / phase.width)];
    const original = traced.phase.data[y * traced.phase.width + x];
    return quality.data[cell] > 0.5 ? Math.abs(Math.cos(angle) - Math.cos(original)) : [];
  });
  expect(errors.length).toBeGreaterThan(5000);
  // Unrelated ridges would give 0.8.
  expect(mean(errors)).toBeLessThan(0.15);
});

test("each capture of a photo is redrawn as its own flattened print", () => {
  const photo = bytesOf(sample("photos/1_1.png"));
  const template = tp.extract(photo);
  for (const [capture, mirrored] of [false, true].entries()) {
    const { vortices } = tp.photoStages(photo, { mirrored });
    expect(tp.vortexPrint(template, { capture }).vortices).toEqual(vortices);
  }
});

test("a capture that is not there, and an eye, are refused", () => {
  const template = tp.extract(scan);
  for (const capture of [-1, 1])
    expect(() => tp.vortexPrint(template, { capture })).toThrow(failure("invalid_argument"));
  expect(() => tp.vortexPrint(tp.extract(tp.synthesizeEye()))).toThrow(failure("invalid_argument"));
});
