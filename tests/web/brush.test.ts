import { sum } from "d3-array";
import { randomInt, randomLcg } from "d3-random";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { SHADES, withStroke } from "../../web/src/lab/brush.ts";
import type { Picture } from "../../web/src/lab/picture.ts";

const tp = await load();
const SIDE = 160;

test.each([1, 2, 3, 4])("scribbles leave holes, but none of a few pixels: seed %i", (seed) => {
  const coordinate = randomInt.source(randomLcg(seed))(15, SIDE - 15);
  const place = () => ({ x: coordinate(), y: coordinate() });
  let picture: Picture = { width: SIDE, height: SIDE, data: new Uint8Array(SIDE * SIDE).fill(SHADES.erase) };
  const areas = [];
  for (let stroke = 0; stroke < 16; stroke++) {
    picture = withStroke(picture, place(), place(), SHADES.ink);
    const pairs = tp.diagram(picture);
    for (let index = 0; index < pairs.h1.birth.length; index++)
      areas.push(sum(tp.pairRegion(picture, pairs, 1, index).data));
  }
  expect(areas).not.toEqual([]);
  expect(Math.min(...areas)).toBeGreaterThan(30);
});
