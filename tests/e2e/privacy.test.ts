import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { sample } from "../support/project.js";
import { builtSite, serveSite } from "./support/host.js";
import { choose, region, uploadOf, verdictOn } from "./support/page.js";
import { useSite } from "./support/site.js";
import { show, VIEWS } from "./support/views.js";

const site = useSite();
const prints = ["1_1", "1_2"].map((name) => uploadOf(sample(`prints/${name}.png`)));

test("using every view asks only for the site's own files, and stores nothing else", async () => {
  const page = await site.open("about:blank");
  const { url, requests } = site.host();
  const asked: string[] = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.goto(url);
  await choose(region(page, "Print A"), ...prints);
  for (const route of Object.keys(VIEWS)) await show(page, route);
  await page.evaluate(() => navigator.serviceWorker.ready);

  expect(
    asked.filter(
      (address) => !address.startsWith(url) && !address.startsWith(`blob:${new URL(url).origin}/`),
    ),
  ).toEqual([]);
  expect(
    requests.filter(({ method, path, file }) => method !== "GET" || !file || path.includes("?")),
  ).toEqual([]);

  const stored = await page.evaluate(async () => {
    const cached = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return {
      cached: cached.flat().map((request) => request.url.replace(/\?__WB_REVISION__=.*/, "")),
      rest: [
        localStorage.length,
        sessionStorage.length,
        document.cookie.length,
        (await indexedDB.databases()).length,
      ],
      files: await Array.fromAsync((await navigator.storage.getDirectory()).keys()),
      history: history.state,
    };
  });
  const own = readdirSync(builtSite, { recursive: true }).map((file) => url + file);
  expect(own).toEqual(expect.arrayContaining(stored.cached));
  expect(stored).toMatchObject({
    rest: [0, 0, 0, 0],
    files: [],
    history: expect.stringMatching(/^[\d. ]+$/),
  });

  const footer = await page.locator("footer").textContent();
  for (const words of [
    "No image is uploaded or stored",
    "no defence against fake fingers",
    "not for access control or forensic use",
  ]) {
    expect(footer).toContain(words);
  }
  const notices = await page.getByRole("link", { name: "third-party notices" }).getAttribute("href");
  expect(await (await fetch(url + notices)).text()).toContain("Preact");
});

test("the security policy keeps the page and its workers from reaching another origin", async () => {
  const elsewhere = await serveSite();
  onTestFinished(elsewhere.close);
  const page = await site.open("verify", { expectErrors: true });
  await verdictOn(page);
  const attempt = (address: string) =>
    fetch(address, { mode: "no-cors" }).then(
      () => "sent",
      () => "refused",
    );
  expect(page.workers().length).toBeGreaterThan(0);
  for (const scope of [page.mainFrame(), ...page.workers()]) {
    expect(await scope.evaluate(attempt, site.host().url)).toBe("sent");
    expect(await scope.evaluate(attempt, elsewhere.url)).toBe("refused");
  }
  expect(elsewhere.requests).toEqual([]);
});

test("the first view is at most 800 KB gzipped", async () => {
  const host = await serveSite();
  onTestFinished(host.close);
  const page = await site.open(host.url, { serviceWorkers: "block" });
  await page
    .locator(VIEWS.verify ?? "")
    .first()
    .waitFor();
  const files = [...new Set(host.requests.flatMap(({ file }) => file ?? []))];
  expect(files).toContainEqual(expect.stringMatching(/\.wasm$/));
  const sizes = files.map((file) => gzipSync(readFileSync(join(builtSite, file))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(800_000);
});
