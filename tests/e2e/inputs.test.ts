import { truncateSync, writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import type { Page } from "playwright-core";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { big, join, little, pngFile, tiffFile } from "../support/image-files.js";
import { ringFiles } from "../support/pictures.js";
import { bytesOf, sample, scratchFolders } from "../support/project.js";
import { button, choose, downloadFrom, region, uploadOf, verdictOn } from "./support/page.js";
import { eventually, useSite } from "./support/site.js";

const site = useSite();
const newFolder = scratchFolders();
const library = await load();
const print = bytesOf(sample("prints/1_1.png"));

/** 24x16 and white, with a black top-left quarter. */
const AVIF = Buffer.from(
  "AAAAHGZ0eXBhdmlmAAAAAGF2aWZtaWYxbWlhZgAAAOptZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAAAAAAAAAAAA5waXRtAAAAAAABAAAAImlsb2MAAAAAREAAAQABAAAAAAEOAAEAAAAAAAAAGwAAACNpaW5mAAAAAAABAAAAFWluZmUCAAAAAAEAAGF2MDEAAAAAamlwcnAAAABLaXBjbwAAABNjb2xybmNseAACAAIABoAAAAAMYXYxQ4EADAAAAAAUaXNwZQAAAAAAAAAYAAAAEAAAABBwaXhpAAAAAAMICAgAAAAXaXBtYQAAAAAAAAABAAEEgYIDhAAAACNtZGF0EgAKBhgQ7+wIQDIPRgACiiihQBoexi9oUyeA",
  "base64",
);

/** The same, as a GIF. */
const GIF = Buffer.from(
  "R0lGODdhGAAQAIEAAAAAAP///wAAAAAAACwAAAAAGAAQAEAIOAABCBxIUGCAgwgTKlzIsGHBhwAaSpwoEWJBigEsEsTIsaPHhRoHYgxpkCLJiCZJflzJsqVLlgEBADs=",
  "base64",
);

/** The same picture, or a larger one like it, from the browser's own encoder. */
async function encoded(page: Page, type: string, width = 24, height = 16): Promise<Uint8Array> {
  const url = await page.evaluate(
    ({ type, ...size }) => {
      const canvas = Object.assign(document.createElement("canvas"), size);
      const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
      context.fillStyle = "#fff";
      context.fillRect(0, 0, size.width, size.height);
      context.clearRect(0, 0, size.width / 2, size.height / 2);
      return canvas.toDataURL(type);
    },
    { type, width, height },
  );
  return Buffer.from(url.split(",")[1] ?? "", "base64");
}

/** With the EXIF tag that asks for a clockwise quarter turn. */
function turned(jpeg: Uint8Array): Uint8Array {
  const exif = join(
    "Exif\0\0MM\0*",
    big(8, 4),
    big(1, 2),
    big(274, 2),
    big(3, 2),
    big(1, 4),
    [0, 6, 0, 0],
    big(0, 4),
  );
  return join(jpeg.subarray(0, 2), [0xff, 0xe1], big(exif.length + 2, 2), exif, jpeg.subarray(2));
}

const exportedPairs = async (page: Page) =>
  JSON.parse(String(await downloadFrom(button(page, "JSON")))).pairs;

test("deep and transparent images keep their values in the Lab", async () => {
  const page = await site.open("lab");
  for (const [name, bytes, birth, death] of ringFiles) {
    await choose(page, { name, bytes });
    expect(await exportedPairs(page), name).toMatchObject([{ dim: 0 }, { dim: 1, birth, death }]);
    expect(await page.getByLabel("Selected").textContent(), name).toContain(`Loop from ${birth} to ${death}`);
  }
});

test("a single pixel, a single row and a flat image each have one endless piece", async () => {
  const page = await site.open("lab");
  for (const rows of [[[7]], [Array(300).fill(7)], Array(9).fill(Array(9).fill(7))]) {
    await choose(page, { name: "flat.png", bytes: pngFile(rows[0].length, rows) });
    expect(await exportedPairs(page)).toMatchObject([{ dim: 0, birth: 7, death: null }]);
    expect(await page.locator("main").innerHTML()).not.toContain("NaN");
  }
});

test("WebP, AVIF, GIF and a turned JPEG open upright", async () => {
  const page = await site.open("lab");
  const files = [
    { name: "a.webp", bytes: await encoded(page, "image/webp"), size: "24 × 16", darkOnLeft: true },
    { name: "a.avif", bytes: AVIF, size: "24 × 16", darkOnLeft: true },
    { name: "a.gif", bytes: GIF, size: "24 × 16", darkOnLeft: true },
    { name: "a.jpg", bytes: turned(await encoded(page, "image/jpeg")), size: "16 × 24", darkOnLeft: false },
  ];
  for (const { size, darkOnLeft, ...file } of files) {
    await choose(page, file);
    await page.getByText(`${size} px.`).waitFor();
    const [x, y] = (await exportedPairs(page)).find(
      ({ death }: { death: unknown }) => death === null,
    ).birth_xy;
    expect(darkOnLeft ? x < 12 && y < 8 : x >= 8 && y < 12, file.name).toBe(true);
  }
});

test("a 12-megapixel photo opens at full size in the Lab, and is refused by Verify", async () => {
  const page = await site.open("lab");
  const photo = { name: "photo.jpg", bytes: await encoded(page, "image/jpeg", 4000, 3000) };
  await choose(page, photo);
  await page.getByText("4000 × 3000 px.").waitFor();
  await page.getByRole("link", { name: "Verify" }).click();
  await choose(region(page, "Print A"), photo);
  expect(await region(page, "Print A").getByRole("alert").textContent()).toContain("No fingerprint found");
});

test("a TIFF under any name gets the score of the same pixels as PNG, and its name stays text", async () => {
  const page = await site.open("verify");
  const slot = region(page, "Print A");
  await choose(slot, { name: "a.png", bytes: print }, uploadOf(sample("prints/1_2.png")));
  const expected = await verdictOn(page);

  const { width, height, data } = library.decode(print);
  const rows = Array.from({ length: height }, (_, y) => [...data.subarray(y * width, (y + 1) * width)]);
  const name = "<img src=x onerror=alert(1)> 指紋 é.JPG";
  await choose(slot, { name, bytes: tiffFile(width, [rows], {}, { compression: "lzw" }) });
  expect(await verdictOn(page)).toEqual(expected);
  expect(await slot.locator("bdi").textContent()).toBe(name);
  expect(await page.locator("main img").count()).toBe(0);
});

test("a bad file gets a message beside its drop zone, and leaves the other print in place", async () => {
  const page = await site.open("verify");
  const [slot, other] = [region(page, "Print A"), region(page, "Print B")];
  await choose(other, uploadOf(sample("prints/1_2.png")));
  const side = little(30_000 - 1, 3);
  const refusals: [Uint8Array, RegExp][] = [
    [join("\xff\xa0\xff\xa8", little(0, 40)), /WSQ file is damaged/],
    [join(big(24, 4), "ftypheic", little(0, 40)), /HEIC.*PNG/],
    [join("%PDF-1.7"), /PDF.*PNG/],
    [join(), /empty/],
    [print.subarray(0, 2000), /PNG/],
    [AVIF.subarray(0, 100), /cannot read the AVIF file/],
    [join("GIF89a", little(30_000, 2), little(30_000, 2)), /30000x30000.*limit/],
    [join("P5 30000 30000 255\n"), /limit/],
    [join("RIFF", little(22, 4), "WEBPVP8X", little(10, 4), little(0, 4), side, side), /30000x30000.*limit/],
    [pngFile(300, Array(300).fill(Array(300).fill(255))), /No fingerprint found/],
  ];
  for (const [bytes, message] of refusals) {
    await choose(slot, { name: "print.png", bytes });
    expect(await slot.getByRole("alert").textContent()).toMatch(message);
    expect(await region(page, "Verdict").textContent()).toContain("Print A cannot be compared");
  }

  const huge = joinPath(newFolder(), "huge.png");
  writeFileSync(huge, print);
  truncateSync(huge, library.limits().fileBytes + 1);
  await slot.locator("input[type=file]").setInputFiles(huge);
  expect(await slot.getByRole("alert").textContent()).toContain("larger than the limit");

  expect([await other.locator("canvas").count(), await other.getByRole("alert").count()]).toEqual([1, 0]);
  await choose(slot, { name: "print.png", bytes: print });
  expect((await verdictOn(page)).score).not.toBeNaN();
  expect(await page.getByRole("alert").count()).toBe(0);
});

const FAULTS = {
  "crashed: Uncaught Error: a test's fault": () => {
    File.prototype.arrayBuffer = () => {
      setTimeout(() => {
        throw new Error("a test's fault");
      });
      return new Promise(() => {});
    };
  },
  "ran out of memory": () => {
    File.prototype.arrayBuffer = () => {
      throw new RangeError("Array buffer allocation failed");
    };
  },
};

test.each(Object.entries(FAULTS))("a worker that %s is reported and replaced", async (words, fault) => {
  const page = await site.open("verify", { expectErrors: true });
  await page.locator(".anchor-detail canvas").first().waitFor();
  const workers = page.workers();
  await Promise.all(workers.map((worker) => worker.evaluate(fault)));

  await choose(region(page, "Print A"), { name: "print.png", bytes: print });
  expect(await region(page, "Print A").getByRole("alert").textContent()).toContain(words);
  expect(await page.locator(".incident").textContent()).toContain(`A background worker ${words}.`);
  await eventually(() => workers.every((worker) => page.workers().includes(worker))).toBe(false);

  await button(page, "Dismiss").click();
  await page.getByLabel("Hard pair").check();
  expect((await verdictOn(page)).match).toBe(true);
  expect(await page.getByRole("alert").count()).toBe(0);
});
