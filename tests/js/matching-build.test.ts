import { join } from "node:path";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { bytesOf, root, sample } from "../support/project.js";

test("the smaller build gives the whole library's verdicts, and has no topology", async () => {
  const whole = await load();
  const smaller = await load({ wasm: join(root, "wasm/dist/topoprint-matching.wasm") });
  for (const folder of ["prints", "photos", "irises"]) {
    const [a, b] = [bytesOf(sample(`${folder}/1_1.png`)), bytesOf(sample(`${folder}/1_2.png`))];
    expect(smaller.verify(a, b)).toEqual(whole.verify(a, b));
  }
  expect(() => smaller.diagram(smaller.synthesizePrint())).toThrow(TypeError);
});
