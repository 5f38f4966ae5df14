import { expect, test } from "vitest";
import { sample } from "../support/project.js";
import { dragAcross, paste, readout, region, uploadOf, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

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

test("the theme is kept across a reload", async () => {
  const page = await site.open("benchmark", { colorScheme: "light" });
  await page.getByLabel("Switch between light and dark").click();
  await page.reload();
  await page.getByText("only your theme and the lessons’ ticks are kept").waitFor();
  expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe("dark");
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual({ "topoprint-theme": "dark" });
});
