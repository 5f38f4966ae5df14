import { expect, test } from "vitest";
import { sample } from "../support/project.js";
import { dragAcross, paste, readout, region, uploadOf, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";
import { show } from "./support/views.js";

const site = useSite();

test("Back and Forward keep the work, the controls and the scroll position", async () => {
  const page = await site.open("lab?sample=paint&level=128", { viewport: { width: 800, height: 500 } });
  await dragAcross(page.getByLabel("Canvas to paint on").last(), [0.3, 0.8], [0.3, 0.57]);
  await eventually(() => readout(page, "Pieces")).toBe(2);
  await page.getByLabel("Erase").check();
  const link = page.getByRole("link", { name: "lessons" });
  await link.scrollIntoViewIfNeeded();
  const scroll = () => page.evaluate(() => scrollY);
  const before = await scroll();
  expect(before).toBeGreaterThan(100);
  await link.click();
  await page.getByRole("heading", { name: "Pieces and holes" }).waitFor();
  expect(await scroll()).toBe(0);
  await dragAcross(page.getByLabel("Canvas to paint on"), [0.11, 0.38], [0.49, 0.38]);
  await eventually(() => readout(page, "Holes")).toBe(4);

  await page.goBack();
  await page.getByRole("heading", { name: "Lab" }).waitFor();
  expect([await readout(page, "Pieces"), await scroll()]).toEqual([2, before]);
  expect(await page.getByLabel("Erase").isChecked()).toBe(true);
  await page.goForward();
  await eventually(() => readout(page, "Holes")).toBe(4);

  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await eventually(() => page.url()).toContain("sample=paint");
  expect(await readout(page, "Pieces")).toBe(2);
  await page.evaluate(() => location.assign("#/lab?sample=paint&level=128"));
  await eventually(() => readout(page, "Pieces")).toBe(3);
  await page.goBack();
  await eventually(() => readout(page, "Pieces")).toBe(2);
});

test("a view that is kept for Back does not take what is pasted into another", async () => {
  const page = await site.open("verify");
  await verdictOn(page);
  await page.getByRole("link", { name: "Lab" }).click();
  await readout(page, "Pieces");
  await paste(page, uploadOf(sample("prints/2_1.png")));
  await eventually(() => page.getByLabel("Picture", { exact: true }).textContent()).toContain("2_1.png");
  await page.goBack();
  expect(await region(page, "Print A").textContent()).not.toContain("2_1.png");
});

test("links that leave the site open a new tab, so that the work stays", async () => {
  const page = await site.open("learn");
  for (const view of ["verify", "iris"]) {
    await show(page, view);
    const targets = await page
      .locator("a:not([href^='#'])")
      .evaluateAll((links: HTMLAnchorElement[]) => links.map(({ target }) => target));
    expect(targets, view).toEqual(["_blank", "_blank"]);
  }
});

test("the switch overrides the system's theme, also after a reload", async () => {
  const page = await site.open("benchmark", { colorScheme: "light" });
  await page.getByLabel("Switch between light and dark").click();
  await page.reload();
  await page.getByText("only your theme and the lessons’ ticks are kept").waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe("dark");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ "topoprint-theme": "dark" });
});

test("Learn returns to the lesson that was open, and the history names each lesson", async () => {
  const page = await site.open("learn");
  await dragAcross(page.getByLabel("Canvas to paint on"), [0.11, 0.38], [0.49, 0.38]);
  await page.getByRole("link", { name: "Next lesson" }).click();
  await page.getByRole("link", { name: "Benchmark" }).click();
  await eventually(() => page.title()).toBe("Benchmark · Topoprint");
  await page.getByRole("link", { name: "Learn" }).click();
  await eventually(() => page.title()).toBe("Thresholds and filtrations · Topoprint");
  await page.getByRole("link", { name: "Previous" }).click();
  await eventually(() => readout(page, "Holes")).toBe(4);
});

test("a view looks the same whichever others have been opened", async () => {
  const page = await site.open("learn");
  const ownStyles = { verify: "index", lab: "index|lab", iris: "index|Iris", benchmark: "index|Benchmark" };
  for (const view of ["iris", "benchmark"]) await show(page, view);
  for (const [view, own] of Object.entries(ownStyles)) {
    await show(page, view);
    for (const width of [360, 1280]) {
      await page.setViewportSize({ width, height: 640 });
      const { foreign, moved } = await page.evaluate((own) => {
        const sheets = [...document.styleSheets].filter(({ href }) => !href?.match(`/(${own})-[^/]*$`));
        const elements = [...document.querySelectorAll("main *")];
        const places = () => elements.map((element) => JSON.stringify(element.getBoundingClientRect()));
        const before = places();
        for (const sheet of sheets) sheet.disabled = true;
        const after = places();
        for (const sheet of sheets) sheet.disabled = false;
        return { foreign: sheets.length, moved: after.filter((place, at) => place !== before[at]).length };
      }, own);
      expect(foreign).toBeGreaterThanOrEqual(3);
      expect.soft(moved, `${view} at ${width} px`).toBe(0);
    }
  }
});
