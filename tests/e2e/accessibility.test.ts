import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { faultsOn } from "./support/axe.js";
import { readout, region, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";
import { show, VIEWS } from "./support/views.js";

const site = useSite();

const SCREENS = [
  { colorScheme: "light", viewport: { width: 1920, height: 1080 } },
  { colorScheme: "dark", viewport: { width: 360, height: 740 } },
] as const;

test.each(SCREENS)(
  "every view passes axe and fits, in $colorScheme at $viewport.width px",
  async (screen) => {
    const page = await site.open("learn", screen);
    for (const route of Object.keys(VIEWS)) {
      await show(page, route);
      expect.soft(await faultsOn(page), route).toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), route)
        .toBe(screen.viewport.width);
    }
  },
);

/** Presses Tab until the focus is on something that matches. */
async function tabTo(page: Page, selector: string) {
  const target = page.locator(selector).first();
  await target.waitFor();
  for (let presses = 0; presses < 80; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${selector}`);
}

async function press(page: Page, key: string, times = 1) {
  for (let done = 0; done < times; done++) await page.keyboard.press(key);
}

test("the keyboard alone works each kind of control", async () => {
  const page = await site.open("verify");
  const picker = page.waitForEvent("filechooser");
  await tabTo(page, "input[type=radio]");
  await press(page, "ArrowRight");
  expect((await verdictOn(page)).match).toBe(false);
  await tabTo(page, "input[type=file]");
  await press(page, "Enter");
  await picker;
  await tabTo(page, "[aria-label^='The transport plan']");
  await press(page, "ArrowRight", 12);
  await region(page, "The chosen anchor")
    .getByText(/Anchor B\d+: its patch/)
    .waitFor();

  await show(page, "lab");
  await tabTo(page, ".workbench .surface");
  await press(page, "ArrowRight", 20);
  await press(page, "ArrowUp", 17);
  await press(page, "Enter");
  await eventually(() => page.getByLabel("Selected").inputValue()).toMatch(/^1 /);
  await tabTo(page, "input[type=range]");
  await press(page, "End");
  expect(await readout(page, "Holes")).toBe(0);

  await show(page, "learn/pieces");
  await tabTo(page, ".surface");
  await press(page, "ArrowUp", 8);
  await press(page, "Shift+ArrowLeft", 25);
  await eventually(() => readout(page, "Holes")).toBe(4);

  await show(page, "iris");
  await tabTo(page, ".iris-features .surface");
  await press(page, "ArrowLeft", 40);
  await press(page, "Enter");
  await page.getByRole("heading", { name: "Row 4, column 1" }).waitFor();
});
