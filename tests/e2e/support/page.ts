// What a user does on the page, and reads from it.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Locator, Page } from "playwright-core";

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

export const uploadOf = (path: string): Upload => ({ name: basename(path), bytes: readFileSync(path) });

export const region = (page: Page, name: string) => page.locator(`section[aria-label="${name}"]`);

/** Through the file picker inside `scope`. */
export function choose(scope: Locator | Page, ...uploads: Upload[]) {
  const files = uploads.map(({ name, bytes }) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));
  return scope.locator("input[type=file]").first().setInputFiles(files);
}

/** Files as the browser hands them over in a drop or a paste. */
export function transferOf(page: Page, ...uploads: Upload[]) {
  const encoded = uploads.map(({ name, bytes }) => ({ name, text: Buffer.from(bytes).toString("base64") }));
  return page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const { name, text } of files) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
}

export async function drop(zone: Locator, ...uploads: Upload[]) {
  await zone.dispatchEvent("drop", { dataTransfer: await transferOf(zone.page(), ...uploads) });
}

export async function paste(page: Page, ...uploads: Upload[]) {
  const transfer = await transferOf(page, ...uploads);
  await transfer.evaluate((clipboardData) =>
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData })),
  );
}

/** The exact value behind a named number, once there is one. */
export async function readout(scope: Locator | Page, name: string): Promise<number> {
  return Number(await scope.locator(`dt:text-matches("^${name}") + dd data`).first().getAttribute("value"));
}

export const counts = async (page: Page) => [await readout(page, "Pieces"), await readout(page, "Holes")];

export async function verdictOn(page: Page) {
  const card = region(page, "Verdict");
  const [score, fmr] = [await readout(card, "Score"), await readout(card, "False match rate")];
  return { score, fmr, match: (await card.getAttribute("data-match")) === "true" };
}

export async function downloadFrom(button: Locator): Promise<Buffer> {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return readFileSync(await download.path());
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

/** The place on screen of a place in a picture, given as shares of its sides. */
export async function placeIn(picture: Locator, x: number, y: number): Promise<[number, number]> {
  await picture.scrollIntoViewIfNeeded();
  const box = await picture.boundingBox();
  if (!box) throw new Error("the picture is not shown");
  return [box.x + x * box.width, box.y + y * box.height];
}

export async function dragAcross(picture: Locator, from: [number, number], to: [number, number]) {
  const { mouse } = picture.page();
  await mouse.move(...(await placeIn(picture, ...from)));
  await mouse.down();
  await mouse.move(...(await placeIn(picture, ...to)), { steps: 4 });
  await mouse.up();
}

/** The height of screen that it takes to see all of these at once. */
export async function heightOf(...parts: Locator[]): Promise<number> {
  const boxes = await Promise.all(
    parts.map((part) => part.evaluate((one) => one.getBoundingClientRect().toJSON())),
  );
  return Math.max(...boxes.map(({ bottom }) => bottom)) - Math.min(...boxes.map(({ top }) => top));
}
