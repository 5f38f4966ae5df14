// Photos, and images of several fingers, on Verify.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Grid, load } from "topoprint";
import { expect, test } from "vitest";
import { SAMPLE_PHOTOS } from "../../web/src/verify/sample-prints.js";
import { cliJson, hasReferenceData, reference, scratchFolders } from "../support/project.js";
import { faultsOn } from "./support/axe.js";
import { choose, readout, region, uploadOf, verdictOn } from "./support/page.js";
import { expectSameScore, useSite } from "./support/site.js";

const site = useSite();
const newFolder = scratchFolders();
const library = await load();

function fileOf(grid: Grid<Uint8Array>): string {
  const path = join(newFolder(), "finger.png");
  writeFileSync(path, library.encodePng(grid));
  return path;
}

test("the sample photos get the command line's verdict, with no claim beyond the simulation's", async () => {
  const page = await site.open("verify");
  await page.getByLabel("Photos").check();
  const expected = cliJson(
    "verify",
    ...SAMPLE_PHOTOS.map((photo) => fileOf(library.synthesizePhoto(photo))),
    "--json",
  );
  const shown = await verdictOn(page);
  expectSameScore(shown.score, expected.score);
  expect(expected.fmr).toBeLessThan(1e-4);
  expect(shown).toMatchObject({ match: true, fmr: 1e-4 });
  const card = region(page, "Verdict");
  expect(await card.textContent()).toMatch(/At most 1 in 10,000 .*comes from simulation/);
  const leftOf = (selector: string) => card.locator(selector).evaluate(({ style }) => style.left);
  expect(await leftOf(".gauge-mark")).toBe(await leftOf(".gauge-match"));

  await page.locator("[data-method=vortex]").waitFor();
  expect(await readout(page.locator("[data-method=vortex]"), "False match rate")).toBe(1e-4);
  expect(await page.getByLabel(/outline of the finger in photo|flattened print of photo/).count()).toBe(4);
  expect(await page.getByLabel("dpi").count()).toBe(0);
  expect(await faultsOn(page)).toEqual([]);
});

test("a front camera's photo is explained by the way round that matched a scan", async () => {
  const page = await site.open("verify");
  const [photo] = SAMPLE_PHOTOS;
  const scan = library.synthesizePrint({ identity: photo.identity, pattern: photo.pattern, quality: 0.9 });
  const files = [library.synthesizePhoto({ ...photo, frontCamera: true }), scan].map(fileOf);
  await choose(region(page, "Print A"), ...files.map(uploadOf));
  expect((await verdictOn(page)).match).toBe(true);
  await page.getByText("A: its print, mirrored").waitFor();
  expect(await readout(page, "Paired")).toBeGreaterThan(10);
});

test("of several fingers, the one that matched is named, framed and explained", async () => {
  const [SIDE, height] = [300, 520];
  const fingers = [11, 12, 13].map((identity) => library.synthesizePrint({ identity, quality: 0.9, height }));
  const width = fingers.length * SIDE;
  const data = Uint8Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    return fingers[Math.floor(x / SIDE)]?.data[y * SIDE + (x % SIDE)] ?? 255;
  });
  const card = uploadOf(fileOf({ width, height, data }));
  const page = await site.open("verify");
  for (const number of [1, 3]) {
    const single = library.synthesizePrint({ identity: 10 + number, impression: 1, quality: 0.9 });
    await choose(region(page, "Print A"), uploadOf(fileOf(single)), card);
    expect((await verdictOn(page)).match).toBe(true);
    expect(await region(page, "Verdict").textContent()).toContain(`finger ${number} of the 3 in Print B`);
    expect(await page.locator(".finger-box.chosen").textContent()).toBe(String(number));
    expect(await readout(page, "Paired")).toBeGreaterThan(10);
    const shown = page.locator(".why .panel canvas").last();
    expect(Number(await shown.getAttribute("width")), "that finger alone").toBeLessThanOrEqual(SIDE);
  }
});

test.skipIf(!hasReferenceData)("a WSQ file gets the command line's verdict", async () => {
  const files = ["wsq/position_01.wsq", "wsq/position_11.wsq"].map((name) =>
    reference(`data/nist_reference/${name}`),
  );
  const page = await site.open("verify");
  await choose(region(page, "Print A"), ...files.map(uploadOf));
  expectSameScore((await verdictOn(page)).score, cliJson("verify", ...files, "--json").score);
});
