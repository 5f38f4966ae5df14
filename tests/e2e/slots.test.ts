import type { Page } from "playwright-core";
import { load } from "topoprint";
import { expect, onTestFinished, test } from "vitest";
import { sample } from "../support/project.js";
import { serveSite } from "./support/host.js";
import { button, choose, drop, paste, region, type Upload, uploadOf, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

const site = useSite();
const library = await load();
const filesIn = (folder: string) =>
  ["1_1", "1_2", "2_1"].map((name) => uploadOf(sample(`${folder}/${name}.png`))) as [Upload, Upload, Upload];
const [prints, irises] = [filesIn("prints"), filesIn("irises")];

const slot = (page: Page, index: number) => page.locator(".slot").nth(index);
const names = (page: Page) => page.locator(".slot bdi").allTextContents();
const headline = (page: Page) => region(page, "Verdict").getByRole("heading").textContent();
const EMPTY = "No image yet";

test.each([
  ["verify", prints],
  ["iris", irises],
])("%s never compares a file with a sample, loses a paste or ignores a drop", async (view, files) => {
  const [first, second, stranger] = files;
  const page = await site.open(view);
  await verdictOn(page);
  await paste(page, first);
  expect([await headline(page), await names(page)]).toEqual(["Add a second image", [first.name, EMPTY]]);

  await paste(page, { name: "notes.txt", bytes: Buffer.from("no image") });
  await slot(page, 1).getByRole("alert").waitFor();
  await paste(page, second);
  expect((await verdictOn(page)).match).toBe(true);
  expect(await names(page)).toEqual([first.name, second.name]);

  await drop(page.locator("h1"), stranger);
  expect((await verdictOn(page)).match).toBe(false);
  expect(await names(page)).toEqual([stranger.name, second.name]);

  await drop(slot(page, 1), ...files);
  expect((await verdictOn(page)).match).toBe(true);
  expect(await page.getByRole("alert").textContent()).toContain("Only the first two of your 3 files");

  await slot(page, 0).getByRole("button", { name: "Remove" }).click();
  expect([await headline(page), await names(page)]).toEqual(["Add a second image", [EMPTY, second.name]]);
  expect(await page.getByRole("alert").count()).toBe(0);
  await slot(page, 1).getByRole("button", { name: "Remove" }).click();
  expect(await headline(page)).toBe("Add two images");
});

test("an iris on Verify and a print on Iris are each taken to their own view", async () => {
  const page = await site.open("verify");
  await choose(slot(page, 0), irises[0], irises[1]);
  await eventually(() => button(page, "Open it in Iris").count()).toBe(2);
  await button(page, "Open it in Iris").first().click();
  await eventually(() => headline(page)).toMatch(/same eye/);
  expect(await names(page)).toEqual([irises[0].name, irises[1].name]);

  await page.goBack();
  await page.getByLabel("Same finger").check();
  await page.goForward();
  await eventually(() => headline(page)).toMatch(/same eye/);
  await choose(slot(page, 1), prints[2]);
  await button(page, "Open it in Verify").click();
  await eventually(() => headline(page)).toBe("Add a second image");
  expect(await region(page, "Print A").locator("bdi").textContent()).toBe(prints[2].name);
});

test("a template gets its image's verdict and quality", async () => {
  const page = await site.open("verify");
  const template = { name: "a.tpt", bytes: library.extract(prints[0].bytes).featureBytes };
  await choose(slot(page, 0), template, prints[1]);
  expect((await verdictOn(page)).score).toBe(library.verify(prints[0].bytes, prints[1].bytes).score);
  for (const index of [0, 1]) {
    const { quality, advice } = library.quality(prints[index]?.bytes ?? template.bytes);
    const line = slot(page, index).locator(".slot-quality");
    expect(await line.locator("data").textContent()).toBe(String(quality));
    expect((await line.textContent())?.toLowerCase()).toContain(advice.toLowerCase());
  }
  await page.getByText("A template holds no picture").waitFor();

  await choose(slot(page, 0), { name: "cut.tpt", bytes: template.bytes.subarray(0, 200) });
  expect(await slot(page, 0).getByRole("alert").textContent()).toMatch(/template/i);
});

test.each([360, 1280])("at %d px, no result moves the buttons under an early click", async (width) => {
  const host = await serveSite();
  onTestFinished(host.close);
  host.state.withheld = /\.wasm$/;
  const page = await site.open(host.url, {
    viewport: { width, height: 640 },
    serviceWorkers: "block",
    expectErrors: true,
  });
  const depths = () =>
    page.locator(".slot-buttons > *").evaluateAll((buttons) => {
      const top = document.querySelector("h1")?.getBoundingClientRect().top ?? 0;
      return buttons.map((one) => Math.round(one.getBoundingClientRect().top - top));
    });
  await button(page, "Try again").waitFor();
  const before = await depths();
  host.state.withheld = undefined;
  await button(page, "Try again").click();
  await verdictOn(page);
  expect([before.length, await depths()]).toEqual([4, before]);
  await choose(slot(page, 0), { name: "notes.txt", bytes: Buffer.from("no image") }, irises[0]);
  await button(page, "Open it in Iris").waitFor();
  expect(await depths()).toEqual(before);
});
