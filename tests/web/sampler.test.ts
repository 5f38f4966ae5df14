import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { resampled, samplerOf } from "../../web/src/plots/sampler.ts";

test.each([1, 2, 3, 4])("both samplers give a saddle exactly, and NaN off its grid: seed %i", (seed) => {
  const random = randomLcg(seed);
  const saddle = (x: number, y: number) => 2 + 0.3 * x - 0.7 * y + 0.01 * x * y;
  const placement = { origin: { x: 9 * random(), y: 9 * random() }, step: 1 + 3 * random() };
  const { origin, step } = placement;
  const [width, height] = [11, 7];
  const data = Float32Array.from({ length: width * height }, (_, cell) =>
    saddle(origin.x + step * (cell % width), origin.y + step * Math.floor(cell / width)),
  );
  const lattice = { origin: { x: -3, y: -2 }, step: 1 + random(), width: 60, height: 45 };
  const sample = samplerOf({ width, height, data }, placement);
  const values = resampled({ width, height, data }, placement, lattice);

  expect(values).toHaveLength(lattice.width * lattice.height);
  expect(values.filter(Number.isFinite).length).toBeGreaterThan(10);
  values.forEach((value, cell) => {
    const x = lattice.origin.x + lattice.step * (cell % lattice.width);
    const y = lattice.origin.y + lattice.step * Math.floor(cell / lattice.width);
    const isInside =
      x >= origin.x &&
      x < origin.x + step * (width - 1) &&
      y >= origin.y &&
      y < origin.y + step * (height - 1);
    const expected = isInside ? expect.closeTo(saddle(x, y), 4) : Number.NaN;
    expect([value, sample(x, y)]).toEqual([expected, expected]);
  });
});
