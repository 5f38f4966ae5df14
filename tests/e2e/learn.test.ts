// Each lesson's question is answered by trying, so that the marked answer is the one that the widget shows.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, counts, dragAcross, heightOf, placeIn, readout, region } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";
import { LESSONS, VIEWS } from "./support/views.js";

const site = useSite();

async function expectRightAnswer(page: Page, text: string) {
  await button(page, text).click();
  expect(await region(page, "Try it").getByRole("status").textContent()).toMatch(/^Yes\./);
}

/** Selects the longest loop, and gives the place where it dies as shares of the picture's sides. */
async function whereLongestLoopDies(page: Page) {
  const list = page.getByLabel("Selected");
  await list.selectOption(await list.locator("option", { hasText: "Loop" }).first().getAttribute("value"));
  const marks = await page.locator(".halo path").first().getAttribute("d");
  const place = [...(marks ?? "").matchAll(/M(\d+) (\d+)/g)].at(-1) ?? [];
  return [Number(place[1]) / 512, Number(place[2]) / 512];
}

const near = (x: number, y: number) => [expect.closeTo(x, 1), expect.closeTo(y, 1)];

test("pieces and holes", async () => {
  const page = await site.open("learn");
  expect(await counts(page)).toEqual([3, 3]);
  await dragAcross(page.getByLabel("Canvas to paint on"), [0.11, 0.38], [0.49, 0.38]);
  await eventually(() => counts(page)).toEqual([3, 4]);
  await button(page, "There is one more piece").click();
  await page.getByText("Not quite.").waitFor();
  await expectRightAnswer(page, "There is one more hole");
  await page.reload();
  await page.getByRole("link", { name: "1 pieces, done" }).waitFor();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ "topoprint-lessons": "pieces" });
  expect(await page.locator(".lessons li").count()).toBe(12);
  await page.getByRole("link", { name: "The matchers" }).click();
  await eventually(() => page.locator(".lessons li").count()).toBe(3);
});

test("thresholds", async () => {
  const page = await site.open("learn/thresholds");
  await counts(page);
  const history = await page.getByRole("slider").evaluate(async (slider: HTMLInputElement) => {
    const seen = [] as string[];
    for (let level = 0; level < 256; level++) {
      slider.valueAsNumber = level;
      slider.dispatchEvent(new Event("input"));
      await new Promise((next) => setTimeout(next));
      const [pieces, holes] = document.querySelectorAll("data");
      const now = `${pieces?.value} ${holes?.value}`;
      if (now !== seen.at(-1)) seen.push(now);
    }
    return seen;
  });
  expect(history).toEqual(["0 0", "1 0", "2 0", "3 0", "4 0", "3 0", "2 0", "1 0", "1 1", "1 0"]);
  await expectRightAnswer(page, "A lake meets itself");
});

test("barcodes", async () => {
  const page = await site.open("learn/barcodes");
  expect(await whereLongestLoopDies(page)).toEqual(near(0.81, 0.24));
  await expectRightAnswer(page, "The smallest ring");
});

test("the distance transform", async () => {
  const page = await site.open("learn/distance");
  expect(await whereLongestLoopDies(page)).toEqual(near(0.27, 0.5));
  await page.getByLabel("Valleys (light)").check();
  await eventually(() => page.getByLabel("Selected").inputValue()).toBe("none");
  expect(await whereLongestLoopDies(page)).toEqual(near(0.68, 0.5));
  expect(await page.getByLabel("Selected").locator("option", { hasText: "Loop" }).count()).toBe(1);
  await expectRightAnswer(page, "At the fork");
});

test("simplices", async () => {
  const page = await site.open("learn/simplices");
  const numbers = () =>
    Promise.all(["Independent cycles", "Boundaries", "Holes", "Pieces"].map((name) => readout(page, name)));
  const click = async (x: number, y: number) =>
    page.mouse.click(...(await placeIn(page.getByLabel("A complex to build"), x, y)));
  expect(await numbers()).toEqual([3, 1, 2, 2]);
  await click(0.28, 0.78);
  await eventually(numbers).toEqual([3, 2, 1, 2]);
  expect(await page.locator("caption").allTextContents()).toEqual([
    "Edges to vertices: rank 4",
    "Triangles to edges: rank 2",
  ]);
  await expectRightAnswer(page, "One more cycle is a boundary");
  await click(0.72, 0.78);
  await eventually(numbers).toEqual([4, 3, 1, 1]);
  await click(0.28, 0.5);
  await eventually(numbers).toEqual([1, 1, 0, 1]);
  await button(page, "Undo").click();
  await eventually(numbers).toEqual([4, 3, 1, 1]);
  await button(page, "Clear").click();
  await eventually(numbers).toEqual([0, 0, 0, 0]);
  await button(page, "Reset").click();
  await eventually(numbers).toEqual([3, 1, 2, 2]);
});

test("points", async () => {
  const page = await site.open("learn/points");
  const loops = async () =>
    (await page.getByLabel("Selected").locator("option", { hasText: "Loop" }).allTextContents()).map(
      (text) => text.match(/[\d.]+/g)?.map(Number) ?? [],
    );
  await eventually(loops).not.toEqual([]);
  const [[birth, death]] = await loops();
  const cloud = page.getByLabel("The points, with their discs");
  await page.mouse.click(...(await placeIn(cloud, 42 / 120, 0.5)));
  await eventually(async () => (await loops())[0]).toEqual([birth, expect.closeTo(31, -0.5)]);
  expect(death).toBeGreaterThan(50);
  await expectRightAnswer(page, "It dies much sooner");
  await dragAcross(cloud, [42 / 120, 0.5], [0.95, 0.1]);
  await eventually(async () => (await loops())[0]).toEqual([birth, death]);
});

test("the algorithm", async () => {
  const page = await site.open("learn/algorithm");
  const told = [];
  await eventually(() =>
    page.getByLabel("The bars found so far").locator(".emphasis").allTextContents(),
  ).toEqual([..."ABCD"].map((vertex) => `${vertex} to ?`));
  while (await button(page, "Step on").isEnabled()) {
    await button(page, "Step on").click();
    told.push(await page.locator(".narration").textContent());
    expect(await page.locator(".reduction .pivot").count()).toBe(
      await page.locator(".bar[fill-opacity='1']").count(),
    );
  }
  expect(told.find((text) => text?.includes("now empty"))).toContain(
    "AB + AD + BC + CD is a cycle. A loop is born.",
  );
  expect(told.filter((text) => text?.includes("ends the piece"))).toHaveLength(3);
  expect(told.filter((text) => text?.includes("ends the loop"))).toHaveLength(3);
  expect(told.at(-1)).toContain("closed surface");
  await expectRightAnswer(page, "Closed a loop");
});

test("voids", async () => {
  const page = await site.open("learn/voids");
  const bars = () => page.getByLabel("Selected").locator("option:not(:first-child)").allTextContents();
  const piece = "Piece from 40 to ∞";
  await eventually(bars).toEqual([piece, "Void from 110 to 190"]);
  await page.getByLabel("Solid").selectOption("tube");
  await eventually(bars).toEqual([piece, "Loop from 40 to 190"]);
  await page.getByLabel("Solid").selectOption("doughnut");
  await eventually(bars).toEqual([
    piece,
    "Loop from 40 to 235",
    "Loop from 40 to 190",
    "Void from 40 to 190",
  ]);
  await expectRightAnswer(page, "Only the tube");
});

test("comparing diagrams", async () => {
  const page = await site.open("learn/matchings");
  const distances = async () => [await readout(page, "Bottleneck"), await readout(page, "Wasserstein")];
  // Three partners at 12, 6 and 8, and a bar of length 12 that goes to the diagonal.
  expect(await distances()).toEqual([12, 32]);
  expect([await page.locator(".moves path").count(), await page.locator(".moves .counts").count()]).toEqual([
    4, 1,
  ]);
  await page.getByLabel("Short bars added").press("End");
  await eventually(() => readout(page, "Wasserstein")).toBeGreaterThan(80);
  expect(await readout(page, "Bottleneck")).toBe(12);
  await expectRightAnswer(page, "Only the Wasserstein distance");
});

test("from shapes to decisions", async () => {
  const page = await site.open("learn/decisions");
  const right: Record<string, number[]> = {};
  for (const set of ["count", "size", "side", "pairing"]) {
    await page.getByLabel("Pictures", { exact: true }).selectOption(set);
    right[set] = [];
    for (const summary of ["betti", "image", "landscape", "distances", "pixels"]) {
      await page.getByLabel("Summary", { exact: true }).selectOption(summary);
      right[set].push(await readout(page, "Guessed right"));
    }
  }
  const any = expect.any(Number);
  expect(right).toEqual({
    count: [12, 12, 12, 12, any],
    size: [6, 6, 6, 12, any],
    side: [6, 6, 6, 6, 12],
    pairing: [6, 12, 12, 6, any],
  });
  await expectRightAnswer(page, "The Betti curve");
});

test("stability", async () => {
  const page = await site.open("learn/stability");
  for (const noise of [3, 40, 20]) {
    const before = await readout(page, "Bottleneck distance");
    await page.getByLabel("Noise, ε").fill(String(noise));
    await eventually(() => readout(page, "Bottleneck distance")).not.toBe(before);
    expect(await readout(page, "Bottleneck distance")).toBeGreaterThan(noise / 2);
    expect(await readout(page, "Bottleneck distance")).toBeLessThanOrEqual(noise);
    expect(await readout(page, "Loops")).toBeGreaterThan(2000);
  }
  await expectRightAnswer(page, "Never more than ε");
});

test("vectors", async () => {
  const page = await site.open("learn/vectors");
  const curves = () =>
    page.locator(".curve").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  await eventually(curves).toHaveLength(5);
  const original = await curves();
  for (const change of ["Turned", "Mirrored"]) {
    await page.getByLabel("Faded").check();
    await eventually(curves).not.toEqual(original);
    await page.getByLabel(change).check();
    await eventually(curves).toEqual(original);
  }
  await expectRightAnswer(page, "Only fading");
});

test("optimal transport", async () => {
  const page = await site.open("learn/transport");
  const column = async (selector: string) => (await page.locator(selector).allTextContents()).map(Number);
  const sent = () => column("td.total");
  const nearest = async () => (await column("td"))[0];
  await eventually(sent).toHaveLength(5);
  expect(await sent()).not.toEqual([100, 100, 100, 100, 100]);
  await page.getByLabel("Rounds").press("End");
  await eventually(sent).toEqual([100, 100, 100, 100, 100]);
  expect(await nearest()).toBeLessThan(60);
  await page.getByLabel("Add a dustbin").check();
  await eventually(nearest).toBeGreaterThan(75);

  // The answer holds at either end of the other slider too.
  for (const end of ["Home", "End"]) {
    const before = await nearest();
    await page.getByLabel("blur of the plan").press(end);
    await eventually(nearest).not.toBe(before);
    const withDustbin = await nearest();
    await page.getByLabel("Add a dustbin").uncheck();
    await eventually(sent).toHaveLength(5);
    expect(await nearest()).toBeLessThan(withDustbin - 2);
    await page.getByLabel("Add a dustbin").check();
    await eventually(nearest).toBe(withDustbin);
  }
  await expectRightAnswer(page, "It rises");
});

test("winding numbers", async () => {
  const page = await site.open("learn/vortices");
  const print = page.getByLabel("Part of a print");
  await print.waitFor();
  const vortices = await page.locator(".vortex > :first-child").evaluateAll((tails) =>
    tails.map((tail) => {
      const [x = 0, y = 0, across = 0] = tail.getAttribute("d")?.slice(1).split(/[ l]/).map(Number) ?? [];
      return { x, y, rightwards: across > 0 };
    }),
  );
  const loops = vortices.flatMap((first, index) =>
    vortices.slice(index).map((second) => {
      const [x, y] = [(first.x + second.x) / 2, (first.y + second.y) / 2];
      const radius = Math.ceil(Math.hypot(first.x - x, first.y - y)) + 14;
      const alone = vortices.every(
        (other) => other === first || other === second || Math.hypot(other.x - x, other.y - y) > radius + 8,
      );
      return {
        x,
        y,
        radius,
        usable: alone && radius <= 130 && Math.min(x, y, 450 - x, 450 - y) > radius,
        inside: [...new Set([first, second])],
      };
    }),
  );
  const windings = new Set<number>();
  for (const { x, y, radius, inside } of loops.filter(({ usable }) => usable)) {
    await page.getByLabel("Radius").fill(String(radius));
    await page.mouse.click(...(await placeIn(print, x / 450, y / 450)));
    const expected = inside.reduce((sum, { rightwards }) => sum + (rightwards ? 1 : -1), 0);
    expect(await readout(page, "Winding number")).toBe(expected);
    windings.add(expected);
  }
  expect([...windings]).toEqual(expect.arrayContaining([-1, 0, 1]));

  // A loop that is dragged to a corner stays in the picture, and counts only what can be seen.
  await page.getByLabel("Radius").fill("100");
  await page.mouse.click(...(await placeIn(print, 0.02, 0.02)));
  const loop = page.locator(".halo circle").first();
  expect([await loop.getAttribute("cx"), await loop.getAttribute("cy")]).toEqual(["100", "100"]);
  const inside = vortices.filter(({ x, y }) => Math.hypot(x - 100, y - 100) < 100);
  expect(await readout(page, "Winding number")).toBe(
    inside.reduce((sum, { rightwards }) => sum + (rightwards ? 1 : -1), 0),
  );
  await expectRightAnswer(page, "0");
});

test("error rates", async () => {
  const page = await site.open("learn/errors");
  while ((await readout(page, "False matches")) > 0.01) await page.getByRole("slider").press("ArrowRight");
  expect(await readout(page, "False non-matches")).toBeGreaterThan(0.5);
  await expectRightAnswer(page, "More than half");
});

test("a widget is seen with its question on a laptop, and with its counts on a phone", async () => {
  const page = await site.open("learn/simplices", { viewport: { width: 1280, height: 640 } });
  const complex = page.getByLabel("A complex to build");
  await complex.waitFor();
  await region(page, "Try it").evaluate((question) => question.scrollIntoView({ block: "end" }));
  expect(await heightOf(complex, region(page, "Try it"))).toBeLessThan(640);

  await page.setViewportSize({ width: 360, height: 640 });
  expect(await heightOf(complex, page.locator(".widget .readouts"))).toBeLessThan(640);
  const courses = page.locator(".courses li");
  expect(await heightOf(courses.first(), courses.last()), "they share a row").toBe(
    await heightOf(courses.first()),
  );
});

test("embedded, each widget and the Lab is alone and whole in 720 x 520", async () => {
  const page = await site.open("learn?embed", { viewport: { width: 720, height: 520 } });
  const labs = ["rings", "paint", "ball", "points", "print&filtration=ridge"].map(
    (sample) => `lab?embed&sample=${sample}`,
  );
  for (const route of [...LESSONS.map((lesson) => `learn/${lesson}?embed`), ...labs]) {
    await page.evaluate((hash) => location.assign(hash), `#/${route}`);
    await page
      .locator(route.startsWith("lab") ? ".color-bar" : VIEWS[route.split("?")[0]])
      .first()
      .waitFor({ state: "attached" });
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    expect.soft(size, route).toEqual([720, 520]);
    expect(await page.locator("header, footer, nav, .question").count()).toBe(0);
  }
  await eventually(() => page.url()).toMatch(/complex=.*embed/);
});
