// What depends on the browser: workers, the service worker and each view's main flow. Playwright cannot drive a
// stock Firefox, so these tests use Puppeteer, which speaks WebDriver BiDi to it.

import { type Browser, type LaunchOptions, launch, type Page } from "puppeteer-core";
import { load } from "topoprint";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bytesOf, sample } from "../support/project.js";
import { chromiumOptions, firefoxOptions, type Host, serveSite } from "./support/host.js";
import { eventually, PATIENCE_MS } from "./support/site.js";
import { VIEWS } from "./support/views.js";

const library = await load();

const BROWSERS: Record<string, () => LaunchOptions> = {
  Chromium: () => chromiumOptions("--no-sandbox"),
  Firefox: () => ({
    ...firefoxOptions(),
    browser: "firefox",
    extraPrefsFirefox: { "media.navigator.streams.fake": true, "media.navigator.permission.disabled": true },
  }),
};

const textOf = async (page: Page, selector: string) =>
  (await page.waitForSelector(selector))?.evaluate((element) => element.textContent);

const press = (page: Page, selector: string) => page.locator(selector).click();

async function scoreOn(page: Page): Promise<number> {
  const score = await page.waitForSelector("[data-match] dl > :last-child data");
  return Number(await score?.evaluate((data) => data.getAttribute("value")));
}

async function openLab(page: Page) {
  await press(page, "nav a[href='#/lab']");
  await page.waitForSelector(".lab-plots .curve");
}

describe.each(Object.entries(BROWSERS))("%s", (name, optionsOf) => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch({ ...optionsOf(), timeout: PATIENCE_MS });
  });
  afterAll(() => browser.close());

  /** Each host has its own port, so each visit is a first one. */
  async function visit(state: Host["state"] = {}) {
    const host = await serveSite();
    Object.assign(host.state, state);
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.setViewport({ width: 1280, height: 900 });
    onTestFinished(async () => {
      await page.close();
      host.close();
    });
    await page.goto(host.url);
    return { host, page };
  }

  async function visitUntilCached() {
    const { host, page } = await visit();
    const score = await scoreOn(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    return { host, page, score };
  }

  test("each view does its work", async () => {
    const { page } = await visit();
    const [a, b] = [sample("prints/1_1.png"), sample("prints/1_2.png")];
    await (await page.waitForSelector("input[type=file]"))?.uploadFile(a, b);
    await eventually(() => scoreOn(page)).toBe(library.verify(bytesOf(a), bytesOf(b)).score);
    await page.waitForSelector(VIEWS.verify ?? "");
    await press(page, ".choice label:last-child input");
    await page.waitForSelector("main:has([data-match=true]) .flattening");

    await openLab(page);
    await press(page, "nav a[href^='#/learn']");
    await page.waitForSelector(".widget data");
    await press(page, "nav a[href='#/iris']");
    await eventually(() => textOf(page, "[data-match=true] h2")).toContain("same eye");
    await press(page, "nav a[href='#/benchmark']");
    await page.locator("select:has([value=vortex])").fill("vortex");
    await press(page, "[aria-label='A synthetic set'] button");
    await page.waitForSelector(VIEWS.benchmark ?? "");
    expect(await page.$$("[role=alert]")).toEqual([]);
  });

  // Chromium's camera has tests of its own.
  test.runIf(name === "Firefox")("the camera's frames get advice", async () => {
    const { page } = await visit();
    await press(page, "[aria-label='Use the camera for Print A']");
    await page.waitForSelector(".viewfinder[data-advice]");
    await press(page, ".camera .row button");
    expect(await textOf(page, ".slot > [role=alert]")).toContain("No fingerprint found");
  });

  test("after one visit, the site works with its host gone", async () => {
    const { host, page, score } = await visitUntilCached();
    host.close();
    await page.reload();
    expect(await scoreOn(page)).toBe(score);
    await openLab(page);
  });

  test("after a redeploy, the cached site still works while the new one is fetched", async () => {
    const { host, page, score } = await visitUntilCached();
    host.state.redeployed = true;
    await page.reload();
    expect(await scoreOn(page)).toBe(score);
    await openLab(page);
    await eventually(() => host.requests.some(({ file }) => /^next-.*wasm$/.test(file ?? ""))).toBe(true);
    expect(host.requests.filter(({ file }) => !file)).toEqual([]);
  });

  test.each([/\.wasm$/, /main-.*\.js$/])("a failed download of %s can be tried again", async (withheld) => {
    const { host, page } = await visit({ withheld });
    expect(await textOf(page, "[role=alert]")).toMatch(/^The library could not be downloaded.*Try again$/);
    host.state.withheld = undefined;
    await press(page, "[role=alert] button");
    await page.waitForSelector("[data-match=true]");
    expect(await page.$$("[role=alert]")).toEqual([]);
  });
});
