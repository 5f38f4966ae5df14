import type { Page } from "playwright-core";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { choose, paste, region, type Upload, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

const site = useSite();
const library = await load();

function print(identity: number, options = {}): Upload {
  const bytes = library.encodePng(library.synthesizePrint({ identity, quality: 0.9, ...options }));
  return { name: `${identity}.png`, bytes };
}

const headline = (page: Page) => region(page, "Verdict").getByRole("heading");

test("a scrap is inconclusive, and only a clear pair is called two fingers", async () => {
  const page = await site.open("verify");
  const card = region(page, "Verdict");
  const [whole, scrap] = [print(1), print(2, { width: 128, height: 128 })];
  const { decision, reason } = library.verify(whole.bytes, scrap.bytes);
  expect(decision).toBe("inconclusive");
  await choose(region(page, "Print A"), whole, scrap);
  expect((await verdictOn(page)).match).toBe(false);
  expect(await headline(page).textContent()).toMatch(/^Inconclusive/);
  expect(await card.textContent()).toContain(reason);
  expect(await card.textContent()).not.toMatch(/(are|two) different|No match/);

  await page.getByLabel("Different fingers").check();
  await verdictOn(page);
  expect(await headline(page).textContent()).toMatch(/^No match.*different fingers/);
});

test("on a phone, the verdict is on screen whenever it changes", async () => {
  const page = await site.open("verify", { viewport: { width: 360, height: 640 } });
  const onScreen = () =>
    headline(page).evaluate((heading) => {
      const { top, bottom } = heading.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight ? heading.textContent : "off screen";
    });
  await eventually(onScreen).toMatch(/^Match/);
  await page.getByLabel("Different fingers").check();
  await eventually(onScreen).toMatch(/^No match/);

  await page.getByRole("button", { name: "Details" }).click();
  await page.locator(".pinned").waitFor({ state: "detached" });
  await page.locator("footer").scrollIntoViewIfNeeded();
  await eventually(onScreen).toBe("off screen");
  await paste(page, print(1), print(1, { impression: 1 }));
  await eventually(onScreen).toMatch(/^Match/);

  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.locator(".widget").waitFor();
  await page.getByRole("link", { name: "Iris", exact: true }).click();
  await eventually(onScreen).toMatch(/same eye/);
  await page.getByRole("link", { name: "Verify", exact: true }).click();
  await eventually(onScreen).toMatch(/same finger/);
});
