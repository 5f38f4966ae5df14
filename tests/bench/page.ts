// The site's speed in Chromium, one row of JSON a line. `make bench` runs it as its section "page".

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { JSHandle, Locator, Page } from "playwright-core";
import { load } from "topoprint";
import { SAMPLE_PHOTOS } from "../../web/src/verify/sample-prints.ts";
import { fakeCamera } from "../e2e/support/camera.ts";
import { builtSite, launchChromium, serveSite } from "../e2e/support/host.ts";
import { choose, placeIn, transferOf, uploadOf } from "../e2e/support/page.ts";
import { LESSONS, show } from "../e2e/support/views.ts";

const FRAMES = 240;
const DROPS = 9;
const ADVICE_FRAMES = 60;

const library = await load();
const scratch = mkdtempSync(join(tmpdir(), "topoprint-"));
// The finger is too far away to be taken, so the advice goes on.
const distant = library.synthesizePhoto({ width: 1920, height: 1080, size: 0.13, background: "wood" });
const camera = fakeCamera(join(scratch, "film.y4m"), [[distant, 2]]);
const [browser, host] = await Promise.all([launchChromium(...camera), serveSite()]);
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const ms = (time: number) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;
const row = (What: string, Measured: string) => console.log(JSON.stringify({ What, Measured }));

async function open(route: string, ready: string): Promise<Page> {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    permissions: ["camera"],
  });
  page.setDefaultTimeout(120_000);
  await page.goto(`${host.url}#/${route}`);
  await page.locator(ready).first().waitFor();
  return page;
}

/** Drops files, and times the first frame in which each selector matches anew, and the longest frame. */
function timeDrop(page: Page, zone: string, dataTransfer: JSHandle<DataTransfer>, selectors: string[]) {
  return page
    .locator(zone)
    .first()
    .evaluate(
      async (element, { dataTransfer, selectors }) => {
        const start = performance.now();
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        const times: number[] = [];
        let [previous, longestFrame] = [start, 0];
        for (const selector of selectors) {
          do {
            await new Promise(requestAnimationFrame);
            longestFrame = Math.max(longestFrame, performance.now() - previous);
            previous = performance.now();
          } while (!document.querySelector(selector));
          times.push(previous - start);
        }
        return { times, longestFrame };
      },
      { dataTransfer, selectors },
    );
}

/** Runs in the page. It goes from end to end and back, a step or more in each frame. */
async function sweep(slider: HTMLInputElement, frames: number) {
  const [min, max, step] = [Number(slider.min), Number(slider.max), Number(slider.step)];
  const steps = Math.round((max - min) / step);
  const stride = Math.ceil((2 * steps) / frames);
  for (let frame = 0; frame < frames; frame++) {
    slider.valueAsNumber = max - step * Math.abs(((frame * stride) % (2 * steps)) - steps);
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
}

/** Runs in the page, while the mouse is held down on the canvas. */
async function scribble(canvas: HTMLElement, frames: number) {
  const { x, y, width } = canvas.getBoundingClientRect();
  for (let frame = 0; frame < frames; frame++) {
    const clientX = x + width * (0.5 + 0.45 * Math.sin(frame / 13));
    const clientY = y + width * (0.5 + 0.45 * Math.sin(frame / 21));
    canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY, isPrimary: true }));
    await new Promise(requestAnimationFrame);
  }
}

/** Frames a second, and the main thread's milliseconds in each, while a control moves in every frame. */
async function animate(control: Locator, move: typeof sweep | typeof scribble = sweep, frames = FRAMES) {
  await control.scrollIntoViewIfNeeded();
  const session = await control.page().context().newCDPSession(control.page());
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const start = performance.now();
  await control.evaluate(move as typeof sweep, frames);
  const seconds = (performance.now() - start) / 1000;
  const { metrics } = await session.send("Performance.getMetrics");
  await session.detach();
  const busy = metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  return { rate: frames / seconds, each: (1000 * busy) / frames };
}

const fluency = ({ rate, each }: Awaited<ReturnType<typeof animate>>) =>
  `${rate.toFixed(0)} frames a second; ${ms(each)} of the main thread each`;
const slider = (page: Page, name: string) => page.getByRole("slider", { name });

async function verifyFigures() {
  const page = await open("verify", ".anchor-detail");
  const files = new Set(host.requests.flatMap(({ file }) => file ?? []));
  const bytes = [...files].reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(builtSite, file))).length,
    0,
  );
  row("First view, gzipped", `${(bytes / 1000).toFixed(0)} KB`);

  const drops = [];
  for (let finger = 1; finger <= DROPS; finger++) {
    const prints = [1, 2].map((n) =>
      uploadOf(join(import.meta.dirname, `../../datasets/samples/prints/${finger}_${n}.png`)),
    );
    drops.push(
      await timeDrop(page, ".slot", await transferOf(page, ...prints), ["[data-match]", "[data-method]"]),
    );
    await page.locator(".anchor-detail").waitFor();
  }
  for (const [index, name] of ["the verdict", "all methods"].entries()) {
    const times = drops.map((drop) => drop.times[index] ?? Number.NaN);
    row(
      `Two 300x300 prints, from drop to ${name}`,
      `${ms(median(times))}, the median of ${DROPS}; first ${ms(times[0] ?? 0)}`,
    );
  }
  row("A slider of the transport plan", fluency(await animate(slider(page, "ε, blur"))));
  await page.close();
}

/** In milliseconds, of the pages with their workers. Unlike the clock, it ignores what else the machine does. */
async function processorTime(): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { type, cpuTime }) => sum + (type === "renderer" ? 1000 * cpuTime : 0), 0);
}

/** A 12-megapixel colour JPEG of the finger that Verify opens with. */
async function phonePhoto(page: Page) {
  const grid = library.synthesizePhoto({ ...SAMPLE_PHOTOS[0], width: 3000, height: 4000 });
  const grey = await transferOf(page, { name: "grey.png", bytes: library.encodePng(grid) });
  return grey.evaluateHandle(async ({ files }) => {
    const canvas = new OffscreenCanvas(3000, 4000);
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.filter = "sepia(1)";
    context.drawImage(await createImageBitmap(files[0] as File), 0, 0);
    const transfer = new DataTransfer();
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 });
    transfer.items.add(new File([jpeg], "photo.jpg"));
    return transfer;
  });
}

async function photoFigures() {
  const page = await open("verify", ".anchor-detail");
  const scan = uploadOf(join(import.meta.dirname, "../../datasets/samples/prints/1_1.png"));
  await choose(page.locator(".slot").last(), scan);
  const photo = await phonePhoto(page);
  const [clock, processor] = [[] as number[], [] as number[]];
  for (let drop = 0; drop < 3; drop++) {
    const before = await processorTime();
    clock.push(...(await timeDrop(page, ".slot", photo, ["[data-match]"])).times);
    processor.push((await processorTime()) - before);
    await page.locator(".anchor-detail").waitFor();
  }
  row(
    "A 12-megapixel photo, from drop to the verdict",
    `${ms(median(clock))}, the median of 3; ${ms(median(processor))} of processor time`,
  );

  await page.getByLabel("Use the camera for Print A").click();
  await page.locator("[data-advice=closer]").waitFor();
  const before = await processorTime();
  const seconds = await page.evaluate(async (frames) => {
    const start = performance.now();
    const { getImageData } = OffscreenCanvasRenderingContext2D.prototype;
    let judged = 0;
    await new Promise((enough) => {
      OffscreenCanvasRenderingContext2D.prototype.getImageData = function (...area) {
        if (++judged === frames) enough(judged);
        return getImageData.apply(this, area);
      };
    });
    return (performance.now() - start) / 1000;
  }, ADVICE_FRAMES);
  const each = ((await processorTime()) - before) / ADVICE_FRAMES;
  row(
    "The camera's advice, 1920x1080",
    `${(ADVICE_FRAMES / seconds).toFixed(0)} frames a second; ${ms(each)} of processor time each`,
  );
  await page.close();
}

async function labFigures() {
  const page = await open("lab?sample=paint", ".lab-plots .color-bar");
  row("Threshold slider, 512x512", fluency(await animate(slider(page, "Threshold"))));
  await page.mouse.move(...(await placeIn(page.locator(".workbench .surface"), 0.5, 0.5)));
  await page.mouse.down();
  row("Painting, 512x512", fluency(await animate(page.locator(".workbench .surface"), scribble)));
  await page.close();
}

async function lessonFigures() {
  const page = await open("learn", ".widget data");
  const sweeps = [];
  for (const lesson of LESSONS) {
    await show(page, `learn/${lesson}`);
    for (const control of await page.getByRole("slider").all())
      sweeps.push({ lesson, ...(await animate(control, sweep, FRAMES / 2)) });
  }
  const [slowest] = sweeps.toSorted((first, second) => first.rate - second.rate);
  const [heaviest] = sweeps.toSorted((first, second) => second.each - first.each);
  row(
    `The worst of the lessons' ${sweeps.length} sliders`,
    `${fluency({ rate: slowest?.rate ?? 0, each: heaviest?.each ?? 0 })}, in \`${heaviest?.lesson}\``,
  );
  await page.close();
}

async function largeFigures() {
  const page = await open("lab?sample=static", ".lab-plots .color-bar");
  row("Threshold slider, 816x816 with 200,000 points", fluency(await animate(slider(page, "Threshold"))));
  const picking = await page.getByLabel("One point for each").evaluate(async (plot) => {
    const { x, y, width, height } = plot.getBoundingClientRect();
    const start = performance.now();
    plot.dispatchEvent(new PointerEvent("click", { clientX: x + 0.8 * width, clientY: y + 0.22 * height }));
    while (!document.querySelector(".surface canvas + canvas")) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  });
  row("From a click among those points to its lit region", ms(picking));

  row("Minimum persistence slider, on those points", fluency(await animate(slider(page, "Minimum"))));
  await page.close();
}

async function labPhotoFigures() {
  const page = await open("lab", ".lab-plots .color-bar");
  const photo = await phonePhoto(page);
  // The sample's plots stay in the document until the file has opened, and is listed.
  const plots = ".lab:has(option[value=own0]) .lab-plots .color-bar";
  const { times, longestFrame } = await timeDrop(page, "h1", photo, [plots]);
  row(
    "A 12-megapixel photo in the Lab, from drop to every plot",
    `${ms(times[0] ?? 0)}; longest frame ${ms(longestFrame)}`,
  );
  for (const name of ["Threshold", "Minimum persistence"])
    row(`${name} slider, on that photo`, fluency(await animate(slider(page, name))));
  await page.close();
}

try {
  await verifyFigures();
  await photoFigures();
  await labFigures();
  await lessonFigures();
  await largeFigures();
  await labPhotoFigures();
} finally {
  await browser.close();
  host.close();
  rmSync(scratch, { recursive: true });
}
