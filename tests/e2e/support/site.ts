import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { type Host, launchChromium, serveSite } from "./host.js";

/** It only catches a hang: the tests may share a slow machine. */
export const PATIENCE_MS = 90_000;

/** Retries a reading until the expectation holds. */
export const eventually = <T>(read: () => Promise<T> | T) => expect.poll(read, { timeout: PATIENCE_MS });

/** The paper's methods round differently in WebAssembly. */
export function expectSameScore(page: number, cli: number) {
  expect(Math.abs(page - cli)).toBeLessThanOrEqual(0.001 * Math.max(Math.abs(cli), 1));
}

/** Call it at the top of a test file. Each page that it opens is a first visit, and must log no error. */
export function useSite(launch: () => Promise<Browser> = launchChromium) {
  let browser: Browser;
  let host: Host;
  beforeAll(async () => {
    [browser, host] = await Promise.all([launch(), serveSite()]);
  });
  afterAll(async () => {
    await browser.close();
    host.close();
  });

  async function open(
    route: string,
    options: BrowserContextOptions & { expectErrors?: boolean } = {},
  ): Promise<Page> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const errors: string[] = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on(
      "console",
      (message) =>
        message.type() === "error" && errors.push(`${message.text()} at ${message.location().url}`),
    );
    onTestFinished(async () => {
      await context.close();
      if (!options.expectErrors) expect(errors).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(URL.canParse(route) ? route : `${host.url}#/${route}`);
    return page;
  }
  return { open, host: () => host };
}
