import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { join, little, pngFile } from "../support/image-files.js";
import { cli, cliJson, sample } from "../support/project.js";
import {
  button,
  choose,
  counts,
  downloadFrom,
  dragAcross,
  drop,
  placeIn,
  readout,
  uploadOf,
} from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

const site = useSite();
const print = sample("prints/1_1.png");

const selected = (page: Page) => page.getByLabel("Selected").locator("option:checked").textContent();
const picture = (page: Page) => page.locator(".workbench .surface");

const exported = async (page: Page, format: string) => String(await downloadFrom(button(page, format)));
const legend = async (page: Page) =>
  (await page.locator("figure:has(.bars) li").allTextContents()).map((text) => text.split(": ")[1]);

function drawing(width: number, height: number, shade: (x: number, y: number) => number) {
  const rows = Array.from({ length: height }, (_, y) =>
    Uint8Array.from({ length: width }, (_, x) => shade(x, y)),
  );
  return { name: "drawing.png", bytes: pngFile(width, rows) };
}

function npy(shape: number[], values: number[]) {
  const header = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape},), }`.padEnd(117);
  const data = new Uint8Array(Float64Array.from(values).buffer);
  return { name: "array.npy", bytes: join([0x93], "NUMPY", [1, 0], little(118, 2), `${header}\n`, data) };
}

/** The centre of what is lit in the picture, as shares of its sides. */
function litCentre(page: Page) {
  return picture(page)
    .locator("canvas + canvas")
    .evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const pixels = new Uint32Array(
        canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer ?? [],
      );
      const lit = [...pixels.keys()].filter((index) => pixels[index] !== 0);
      const mean = (of: (index: number) => number) =>
        lit.reduce((sum, index) => sum + of(index), 0) / lit.length;
      return [mean((index) => index % width) / width, mean((index) => index / width) / height].map((share) =>
        share.toFixed(2),
      );
    });
}

test("a dropped image has the command line's diagram under every setting", async () => {
  const page = await site.open("lab");
  await drop(page.getByRole("heading", { name: "Lab" }), uploadOf(print));
  for (const format of ["csv", "json"]) {
    expect(await exported(page, format.toUpperCase())).toBe(cli("diagram", print, "--format", format).stdout);
  }
  const png = await downloadFrom(button(page, "PNG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1600]);

  const { pairs } = cliJson("diagram", print, "--format", "json");
  const alive = (dimension: number) =>
    pairs.filter(
      ({ dim, birth, death }: Record<string, number>) =>
        dim === dimension && Number(birth) <= 90 && 90 < (death ?? Infinity),
    ).length;
  await page.getByRole("slider", { name: "Threshold" }).fill("90");
  expect(await counts(page)).toEqual([alive(0), alive(1)]);
  expect(await readout(page, "Euler number")).toBe(alive(0) - alive(1));

  const changes: [() => Promise<unknown>, (string | number)[]][] = [
    [() => page.getByLabel("Superlevel").check(), ["--superlevel"]],
    [() => page.getByLabel("Complex").selectOption("triangulated"), ["--complex", "triangulated"]],
    [() => page.getByLabel("Filtration").selectOption("valley"), ["--filtration", "valley"]],
    [() => page.getByLabel("Pixels count as dark").fill("100"), ["--threshold", 100]],
  ];
  const flags = [];
  for (const [change, more] of changes) {
    await change();
    flags.push(...more);
    const expected = cli("diagram", print, ...flags).stdout;
    await eventually(async () => (await exported(page, "CSV")) === expected).toBe(true);
  }
});

test("the picture, the barcode and the diagram select in each other", async () => {
  const page = await site.open("lab?sample=rings&level=200");
  expect(await counts(page)).toEqual([3, 3]);

  await page.mouse.click(...(await placeIn(picture(page), 0.81, 0.24)));
  await eventually(() => selected(page)).toBe("Loop from 20 to 250");
  expect(await litCentre(page)).toEqual(["0.81", "0.24"]);
  const ring = page.locator("circle.marker");
  const position = { x: Number(await ring.getAttribute("cx")), y: Number(await ring.getAttribute("cy")) };

  await page.mouse.click(...(await placeIn(page.locator(".bars").first(), 0.75, 0.9)));
  expect(await selected(page)).toBe("Piece from 155 to 220");
  await eventually(() => litCentre(page)).toEqual(["0.32", "0.35"]);
  await button(page, "○ Birth").click();
  expect(await page.getByRole("slider", { name: "Threshold" }).inputValue()).toBe("155");

  await page.getByLabel("One point for each").click({ position });
  expect(await selected(page)).toBe("Loop from 20 to 250");
  expect(await page.locator(".bar.selected").count()).toBe(1);
});

test("play sweeps the threshold, and painting changes the counts", async () => {
  const page = await site.open("lab?sample=paint&level=128");
  expect(await counts(page)).toEqual([3, 3]);
  await dragAcross(picture(page), [0.3, 0.8], [0.3, 0.57]);
  await eventually(() => counts(page)).toEqual([2, 3]);
  await page.getByLabel("Erase").check();
  await dragAcross(picture(page), [0.03, 0.38], [0.2, 0.38]);
  await eventually(() => counts(page)).toEqual([2, 2]);

  await button(page, "Play").click();
  await eventually(() => page.getByRole("slider", { name: "Threshold" }).inputValue()).toBe("255");
  expect(await counts(page)).toEqual([1, 0]);
});

test("an empty canvas has no distances, says so, and takes a whole first stroke", async () => {
  const page = await site.open("lab?sample=paint&filtration=ridge&level=0");
  await counts(page);
  await button(page, "Clear").click();
  expect(await page.getByRole("alert").textContent()).toMatch(/threshold/);
  await page.mouse.move(...(await placeIn(picture(page), 0.2, 0.5)));
  await page.mouse.down();
  expect(await counts(page)).toEqual([1, 0]);
  await page.mouse.move(...(await placeIn(picture(page), 0.8, 0.5)));
  await page.mouse.up();
  await page.getByLabel("Select", { exact: true }).check();
  await eventually(async () => {
    await page.mouse.click(...(await placeIn(picture(page), 0.75, 0.5)));
    return selected(page);
  }).toBe("Piece from 0 to ∞");
});

test("the address holds the sample and the settings, and nonsense in it is ignored", async () => {
  const page = await site.open("lab?sample=__proto__&complex=round&level=NaN");
  expect(await page.getByLabel("Picture", { exact: true }).inputValue()).toBe("rings");
  await page.getByLabel("Picture", { exact: true }).selectOption("basins");
  await page.getByLabel("Complex").selectOption("vertex");
  await page.getByLabel("Superlevel").check();
  await page.getByText("grey ≥").waitFor();
  await page.getByRole("slider", { name: "Threshold" }).fill("55");
  await eventually(() => page.url()).toContain("level=200");

  const copy = await site.open(page.url());
  await copy.getByText("grey ≥ 200").waitFor();
  expect(await copy.getByLabel("Complex").inputValue()).toBe("vertex");
  expect(await copy.getByLabel("Selected").textContent()).toBe(
    await page.getByLabel("Selected").textContent(),
  );
});

test("a diagram of 200,000 points can be picked from", async () => {
  const page = await site.open("lab?sample=static");
  const bars = await page.getByText(/of [\d,]+ bars/).textContent();
  expect(Number(bars?.match(/of (.*) bars/)?.[1]?.replace(",", ""))).toBeGreaterThan(200_000);
  await page.mouse.click(...(await placeIn(page.getByLabel("One point for each"), 0.8, 0.22)));
  expect(await selected(page)).toMatch(/^Loop from/);
});

test("plots that a slow analysis has yet to replace are marked as such", async () => {
  const page = await site.open("lab");
  await page.locator(".color-bar").waitFor();
  const delay = () => {
    const post = postMessage.bind(globalThis);
    globalThis.postMessage = (message) => void setTimeout(() => post(message), 1500);
  };
  await Promise.all(page.workers().map((worker) => worker.evaluate(delay)));
  await page.getByLabel("Superlevel").check();
  await page.locator(".workbench[aria-busy=true]").waitFor();
  await page.locator(".workbench:not([aria-busy=true])").getByText("grey ≥").waitFor();
});

test("a long bar among many can be picked without hitting it exactly", async () => {
  const page = await site.open("lab");
  const circle = Array.from({ length: 80 }, (_, step) => `${Math.cos(step)},${Math.sin(step)}`);
  await choose(page, { name: "circle.csv", bytes: join(circle.join("\n")) });
  await eventually(() => legend(page)).toEqual(["80", "1"]);
  const [x, y] = await placeIn(page.locator(".bars").nth(2), 0.5, 0.5);
  await page.mouse.click(x, y - 5);
  expect(await selected(page)).toMatch(/^Loop from/);
});

test("a large drawing is analysed at full size, and a larger one is averaged in its own greys", async () => {
  const page = await site.open("lab");
  const ring = (x: number, y: number) => (Math.abs(Math.hypot(x - 700, y - 500) - 300) < 3 ? 0 : 255);
  await choose(page, drawing(1920, 1080, ring));
  await page.getByText("1920 × 1080 px.").waitFor();
  expect(await exported(page, "CSV")).toMatch(/^dim.*\n0,0,inf,.*\n1,0,255,.*\n$/);
  await page.mouse.click(...(await placeIn(picture(page), 700 / 1920, 500 / 1080)));
  expect(await litCentre(page)).toEqual(["0.36", "0.46"]);

  await choose(
    page,
    drawing(4201, 4001, (x, y) => (x < 100 && y < 100 ? (x % 2) * 20 : 200)),
  );
  await page.getByText("Averaged down from 4201 × 4001 px to 2101 × 2001 px").waitFor();
  expect(await exported(page, "CSV")).toMatch(/^dim.*\n0,10,inf,.*\n$/);
});

test("a painted ring is one loop, however its ends overlap, and each stroke can be undone", async () => {
  const page = await site.open("lab?sample=paint");
  await eventually(() => legend(page)).toEqual(["3", "3"]);
  await button(page, "Clear").click();
  const [[left, top], [right]] = [await placeIn(picture(page), 0, 0), await placeIn(picture(page), 1, 1)];
  for (let step = 0; step <= 42; step++) {
    const [angle, radius] = [(step * Math.PI) / 20, 0.3 + step / 2000];
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((share) => (right - left) * (0.5 + radius * share));
    await page.mouse.move(left + x, top + y);
    if (step === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await eventually(() => legend(page)).toEqual(["1", "1"]);
  await dragAcross(picture(page), [0.4, 0.4], [0.62, 0.6]);
  await dragAcross(picture(page), [0.42, 0.38], [0.6, 0.62]);
  await eventually(() => legend(page)).toEqual(["2", "1"]);

  await button(page, "Undo").click();
  await page.keyboard.press("Control+z");
  await eventually(() => legend(page)).toEqual(["1", "1"]);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  await eventually(() => legend(page)).toEqual(["3", "3"]);
  expect(await button(page, "Undo").isDisabled()).toBe(true);
});

test("a file that is no image leaves the painting, and a link says that it leaves the painting out", async () => {
  const page = await site.open("lab?sample=paint&level=128");
  await counts(page);
  await dragAcross(picture(page), [0.3, 0.8], [0.3, 0.57]);
  await choose(page, { name: "notes.pdf", bytes: join("%PDF-1.4") });
  await page.getByRole("alert").waitFor();
  await eventually(() => counts(page)).toEqual([2, 3]);
  await page.getByText("leaves out your own picture").waitFor();
  await eventually(() => page.url()).toContain("own=");
  await (await site.open(page.url())).getByText("A sample is shown instead").waitFor();

  await page.getByLabel("Picture", { exact: true }).selectOption("basins");
  await eventually(() => page.url()).not.toContain("own=");
  await page.getByLabel("Picture", { exact: true }).selectOption("paint");
  await eventually(() => legend(page)).toEqual(["2", "3"]);
});

test("the oldest piece is lit as it is at the threshold", async () => {
  const page = await site.open("lab?sample=rings&level=100");
  await page.getByLabel("Selected").selectOption({ label: "Piece from 20 to ∞" });
  expect(await litCentre(page)).toEqual(["0.81", "0.24"]);
  await page.getByRole("slider", { name: "Threshold" }).press("End");
  await eventually(() => litCentre(page)).toEqual(["0.50", "0.50"]);
});

test("the minimum persistence counts coins past 20, and points in one place take turns", async () => {
  const page = await site.open("lab");
  const isCoin = (x: number, y: number) => Math.hypot((x % 20) - 10, (y % 20) - 10) < 6;
  await choose(
    page,
    drawing(200, 120, (x, y) => (isCoin(x, y) ? 40 : 200 + ((x * x + 7 * y * y) % 11))),
  );
  await page.getByText("200 × 120 px.").waitFor();
  await page.getByText(/^80 of [\d,]+ bars/).waitFor();
  await page.getByLabel("Minimum persistence").fill("30");
  await eventually(() => legend(page)).toEqual(["60", "0"]);
  expect(await page.getByLabel("Selected").locator("option").count()).toBe(61);
  expect((await exported(page, "CSV")).trim().split("\n")).toHaveLength(61);
  await eventually(() => page.url()).toContain("own=");
  expect(page.url(), "the file's levels do not suit a sample").not.toContain("min=");

  await page.goto(`${site.host().url}#/lab?sample=paint`);
  await eventually(() => legend(page)).toEqual(["3", "3"]);
  await page.getByLabel("Selected").selectOption("1 0");
  const ring = page.locator("circle.marker");
  const position = { x: Number(await ring.getAttribute("cx")), y: Number(await ring.getAttribute("cy")) };
  const seen = new Set();
  for (let click = 0; click < 5; click++) {
    await page.getByLabel("One point for each").click({ position });
    await page.getByText(/\d of 5 here/).waitFor();
    seen.add(await page.getByLabel("Selected").inputValue());
  }
  expect(seen.size).toBe(5);
});

test("the axes fit the bars, and zoom", async () => {
  const page = await site.open("lab?filtration=ridge&level=3");
  await choose(
    page,
    drawing(300, 60, (x, y) => (x < 60 && (x % 10 === 0 || y % 10 === 0) ? 0 : 255)),
  );
  await page.getByText("300 × 60 px.").waitFor();
  const ticks = async () =>
    (await page.locator("figure:has(.bars) .axes text").allTextContents())
      .map(Number)
      .filter(Number.isFinite);
  await eventually(async () => Math.max(...(await ticks()))).toBe(5);
  await button(page, "Zoom in").click();
  await button(page, "Zoom in").click();
  expect(Math.max(...(await ticks())) - Math.min(...(await ticks()))).toBeLessThan(1.4);
  await button(page, "Fit").click();
  expect(Math.max(...(await ticks()))).toBe(5);
});

test("every plot exports in the screen's words, and with its axes the same way round", async () => {
  const page = await site.open("lab?direction=superlevel");
  await page.locator("figure:has-text('Landscape') .curve").first().waitFor({ state: "attached" });
  const figures = ["barcode", "diagram", "betti", "euler", "image", "landscape"];
  for (const [index, figure] of figures.entries()) {
    await page.getByLabel("Export a figure").selectOption(figure);
    const svg = await exported(page, "SVG");
    const shown = page.locator(".lab-plots figure").nth(index);
    const words = await shown.locator("figcaption, .axes text").allTextContents();
    for (const word of words.filter((text) => /^[A-Z]/.test(text) && text !== "Longest first"))
      expect(svg, figure).toContain(`>${word}<`);
    const placeOf = (tick: number) => Number(svg.match(`translate\\(([\\d.]+)[^>]*"middle">${tick}<`)?.[1]);
    expect(placeOf(200), figure).toBeLessThan(placeOf(100));
  }
});

test("points come from pasted cells, a file or clicks", async () => {
  const page = await site.open("lab");
  await counts(page);
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "name\tx\ty\r\na\t0\t0\r\nb\t1,5\t0\r\nc\t1,5\t2\r\nd\t0\t2\r\n");
    clipboardData.items.add(new File(["a picture of the cells"], "image.png"));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await page.getByText("4 points, read from x, y.").waitFor();
  expect(await exported(page, "CSV")).toContain("\n1,2,2.5\n");
  await page.mouse.click(...(await placeIn(picture(page), 0.5, 0.5)));
  await eventually(() => legend(page)).toEqual(["5", "0"]);
  await page.getByLabel("Remove").check();
  await page.mouse.click(...(await placeIn(picture(page), 0.5, 0.5)));
  await eventually(() => legend(page)).toEqual(["4", "1"]);
  await page.getByLabel("Minimum persistence").press("End");
  await eventually(() => legend(page)).toEqual(["1", "0"]);

  const unicodeText = Buffer.from("\ufeffx\ty\r\n0\t0\r\n3\t4\r\n", "utf16le");
  await drop(picture(page), { name: "two.txt", bytes: unicodeText }, uploadOf(print));
  await page.getByText("Only the first of your 2 files is open").waitFor();
  expect(await exported(page, "CSV")).toContain("\n0,0,5\n");

  await choose(page, { name: "gap.csv", bytes: join("1,2\n3,\n5,6\n") });
  await eventually(() => page.getByRole("alert").textContent()).toContain("Line 2 has no number");
  await choose(page, { name: "points.xlsx", bytes: join("PK\x03\x04", little(0, 40)) });
  await eventually(() => page.getByRole("alert").textContent()).toContain("save its sheet as CSV");
  await choose(page, { name: "many.CSV", bytes: join("1;2;3\n".repeat(2000)) });
  await eventually(() => page.getByRole("alert").textContent()).toContain("Ripser");
});

test("a stack has voids and a slice slider, and an array keeps its exact values", async () => {
  const page = await site.open("lab");
  const cube = Array.from({ length: 45 }, (_, index) => (index === 31 ? 200 : 10));
  await choose(page, npy([5, 3, 3], cube));
  await page.getByText("3 × 3 × 5 voxels").waitFor();
  await page.getByLabel("Selected").selectOption({ label: "Void from 10 to 200" });
  await button(page, "○ Birth").click();
  expect(await readout(page, "Voids")).toBe(1);
  const middle = () =>
    picture(page)
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => canvas.getContext("2d")?.getImageData(1, 1, 1, 1).data[0]);
  await page.getByLabel("Slice").fill("3");
  expect(await middle()).toBe(255);
  await page.getByLabel("Slice").fill("1");
  expect(await middle()).toBeLessThan(100);
  await button(page, "✕ Death").click();
  expect(await page.getByLabel("Slice").inputValue()).toBe("3");

  await choose(page, npy([3, 3], [1, 1, 1, 1, 1.000000001, 1, 1, 1, 1]));
  await page.getByText("3 × 3 px.").waitFor();
  await page.getByLabel("Selected").selectOption({ label: "Loop from 1 to 1.000000001" });
  await button(page, "○ Birth").click();
  expect(await counts(page)).toEqual([1, 1]);
  expect(await page.locator(".slider-value").first().textContent()).toBe("grey ≤ 1");
  await page.getByText("Birth (grey value), less 1").first().waitFor();
  await choose(page, npy([4], [2, Infinity, 1, 5]));
  await eventually(() => page.getByLabel("Selected").textContent()).toContain("Piece from 2 to ∞");
  await page.getByLabel("Superlevel").check();
  await page.getByLabel("Selected").selectOption({ label: "Piece from ∞ to −∞" });
  expect(await page.locator("main").innerHTML()).not.toContain("NaN");
});

test("a threshold takes in the values that equal its round number", async () => {
  const page = await site.open("lab");
  const tenths = Array.from({ length: 19 }, (_, index) => (index % 2 ? 3 : (index / 2 + 1) / 10));
  await choose(page, npy([tenths.length], tenths));
  await page.getByText("19 × 1 px.").waitFor();
  for (let pieces = 1; pieces <= 10; pieces++) {
    await page.getByRole("slider", { name: "Threshold" }).fill(String(10 * (pieces - 1)));
    const text = await page.locator(".slider-value").first().textContent();
    expect([text, await readout(page, "Pieces")]).toEqual([`grey ≤ ${pieces / 10}`, pieces]);
  }
});

test("on a phone, the picture is in view when a bar is tapped, and a swipe selects nothing", async () => {
  const page = await site.open("lab?level=200", { viewport: { width: 360, height: 640 }, hasTouch: true });
  await page.locator("figure:has(.bars)").evaluate((barcode) => barcode.scrollIntoView({ block: "end" }));
  await page.touchscreen.tap(...(await placeIn(page.locator(".bars").first(), 0.75, 0.9)));
  expect(await litCentre(page)).toEqual(["0.32", "0.35"]);
  const box = await picture(page).boundingBox();
  expect(box && box.y >= 0 && box.y + box.height <= 640).toBe(true);

  const session = await page.context().newCDPSession(page);
  for (const place of [picture(page), page.getByLabel("One bar for each")]) {
    const [x, y] = await placeIn(place, 0.9, 0.7);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x, y: y - 40 }] });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  expect(await selected(page)).toBe("Piece from 155 to 220");
});

test("no words of an axis overlap, whatever the scale, and the endless row has no tick", async () => {
  const page = await site.open("lab");
  for (const side of [1e-9, 1e-5, 0.002, 33, 4e4, 1e9]) {
    await choose(page, { name: `${side}.csv`, bytes: join(`0,0\n${side},0\n${side},${side}\n0,${side}\n`) });
    await eventually(() =>
      page.getByLabel("Picture", { exact: true }).locator(":checked").textContent(),
    ).toBe(`${side}.csv`);
    await page.locator(".color-bar").waitFor();
    const overlaps = await page.locator(".axes").evaluateAll((plots) =>
      plots.flatMap((axes) => {
        const texts = [...axes.querySelectorAll("text")];
        return texts.flatMap((text, index) => {
          const a = text.getBoundingClientRect();
          const others = texts.slice(0, index).map((other) => other.getBoundingClientRect());
          const meets = (b: DOMRect) =>
            a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
          return others.some(meets) ? text.textContent : [];
        });
      }),
    );
    expect.soft(overlaps, String(side)).toEqual([]);

    const diagram = page.getByLabel("One point for each");
    const heights = async (selector: string) =>
      [...((await diagram.locator(selector).getAttribute("d")) ?? "").matchAll(/ ([\d.]+)H/g)].map(([, y]) =>
        Number(y),
      );
    const [[endless = 0], ticks] = [await heights(".dashed"), await heights(".grid")];
    expect.soft(Math.min(...ticks) - endless, String(side)).toBeGreaterThan(12);
  }
});

test("a piece that lies under loops in the diagram is counted, and empty plots say why", async () => {
  const page = await site.open("lab");
  const written = await page.evaluateHandle(() => {
    const texts = new Set<string>();
    CanvasRenderingContext2D.prototype.fillText = (text) => void texts.add(text);
    return texts;
  });
  const isRing = (x: number, y: number) => Math.abs(Math.hypot((x % 20) - 10, y - 10) - 6) < 1;
  await choose(
    page,
    drawing(40, 20, (x, y) => (isRing(x, y) ? 0 : 255)),
  );
  await eventually(() => written.evaluate((texts) => [...texts])).toEqual(["×1", "×2"]);

  await page.getByLabel("Picture", { exact: true }).selectOption("ball");
  await eventually(() => page.getByText("There are no loops").count()).toBe(2);
  await page.getByLabel("Picture", { exact: true }).selectOption("points");
  await button(page, "Clear").click();
  await page.getByText("Click to add points").waitFor();
});
