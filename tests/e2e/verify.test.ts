import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "topoprint";
import { expect, test } from "vitest";
import { SAMPLE_PRINTS } from "../../web/src/verify/sample-prints.js";
import { cliJson, sample, scratchFolders } from "../support/project.js";
import {
  button,
  choose,
  drop,
  paste,
  placeIn,
  readout,
  region,
  transferOf,
  uploadOf,
  verdictOn,
} from "./support/page.js";
import { eventually, expectSameScore, useSite } from "./support/site.js";

const site = useSite();
const newFolder = scratchFolders();
const library = await load();
const [first, second, stranger] = ["1_1", "1_2", "2_1"].map((name) => sample(`prints/${name}.png`)) as [
  string,
  string,
  string,
];

function filesOf(name: keyof typeof SAMPLE_PRINTS): string[] {
  return SAMPLE_PRINTS[name].map((recipe) => {
    const path = join(newFolder(), "print.png");
    writeFileSync(path, library.encodePng(library.synthesizePrint(recipe)));
    return path;
  });
}

test("the samples are labelled, and get the command line's verdicts", async () => {
  const page = await site.open("");
  const samples = [
    ["same", "Same finger", true],
    ["different", "Different fingers", false],
    ["hard", "Hard pair", true],
  ] as const;
  expect(await page.getByLabel("Same finger").isChecked()).toBe(true);
  for (const [name, title, match] of samples) {
    await page.getByLabel(title).check();
    const [shown, expected] = [await verdictOn(page), cliJson("verify", ...filesOf(name), "--json")];
    expectSameScore(shown.score, expected.score);
    expect([shown.match, expected.match]).toEqual([match, match]);
    expect(await page.locator(".slot .tag").allTextContents()).toEqual(["Synthetic", "Synthetic"]);
  }
  expect(await page.locator("[data-method=topolr] .tag").textContent()).toBe("Different");

  await page.getByLabel("Same finger").check();
  await page.locator("[data-method=lpot]").getByText("leans towards a match").waitFor();
  expect(await page.locator(".method .tag").allTextContents()).not.toContain("Different");
});

test("every method gives dropped prints the command line's score and rate", async () => {
  const page = await site.open("verify");
  await drop(region(page, "Print A"), uploadOf(first), uploadOf(second));
  for (const method of ["vortex", "dt-l2-50", "dt-l2-150", "betti-l1", "pi-l2", "topolr", "lpot", "fusion"]) {
    const card = page.locator(`[data-method=${method}]`);
    const expected = cliJson("verify", first, second, "--method", method, "--json");
    expectSameScore(await readout(card, "Score"), expected.score);
    expect(Math.log10(await readout(card, "False match rate"))).toBeCloseTo(Math.log10(expected.fmr), 1);
    expect(await readout(card, "Equal error rate")).toBeLessThan(0.5);
  }
  expect(await page.locator(".slot .tag").count()).toBe(0);
  expect(await readout(page, "Paired")).toBeGreaterThan(3);
});

test("the transport plan follows its sliders and the pointer", async () => {
  const page = await site.open("verify");
  const score = await readout(page.locator("[data-method=lpot]"), "Score");
  expect(await readout(page, "LPOT score")).toBeCloseTo(score, 5);

  const seen = [score];
  for (const [label, value] of Object.entries({
    "β, weight": "20",
    "ε, blur": "0.3",
    "Dustbin cost": "1",
    "Dustbin size": "0",
  })) {
    await page.getByLabel(label).fill(value);
    await eventually(() => readout(page, "LPOT score")).not.toBeOneOf(seen);
    seen.push(await readout(page, "LPOT score"));
  }
  expect(await readout(page, "Sent to the dustbin")).toBe(0);
  await button(page, "Restore the paper’s settings").click();
  await eventually(() => readout(page, "LPOT score")).toBe(seen[0]);

  await page.mouse.move(...(await placeIn(page.getByLabel("The transport plan"), 0.75, 0.5)));
  await eventually(() => region(page, "The chosen anchor").innerText()).toMatch(
    /^Anchor B\d+: its patch.*Anchor A\d+.*Dustbin/s,
  );
});

test("pasted prints fill each side in turn, and swapping them keeps the score", async () => {
  const page = await site.open("verify");
  await verdictOn(page);
  await paste(page, uploadOf(first));
  await paste(page, uploadOf(stranger));
  const verdict = await verdictOn(page);
  expectSameScore(verdict.score, cliJson("verify", first, stranger, "--json").score);
  await choose(region(page, "Print A"), uploadOf(stranger), uploadOf(first));
  expect(await verdictOn(page)).toEqual(verdict);
});

test("a quick second drop never shows the first one's results", async () => {
  const page = await site.open("verify");
  await choose(region(page, "Print A"), uploadOf(first), uploadOf(stranger));
  const expected = await verdictOn(page);
  // The larger picture is still being worked on when the second drop is done.
  const slow = library.encodePng(library.synthesizePrint({ identity: 9, width: 1200, height: 1200 }));
  const drops = [{ name: "slow.png", bytes: slow }, uploadOf(second), uploadOf(stranger)];
  const shown = await region(page, "Print B").evaluateHandle(
    async (zone, transfers) => {
      const scores = new Set<string>();
      for (const dataTransfer of transfers) {
        zone.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        await new Promise((next) => setTimeout(next));
      }
      const note = () =>
        scores.add(document.querySelector(".verdict dl > :last-child data")?.getAttribute("value") ?? "none");
      note();
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
      return scores;
    },
    await Promise.all(drops.map((upload) => transferOf(page, upload))),
  );
  await readout(page, "LPOT score");
  expect(await shown.evaluate((scores) => [...scores])).toEqual(["none", String(expected.score)]);
});

test("a print at 1000 dpi matches its twin, and a typed dpi is checked and goes with its file", async () => {
  const page = await site.open("verify");
  const [recipe, twin] = SAMPLE_PRINTS.same;
  const bytes = library.encodePng(library.synthesizePrint({ ...recipe, dpi: 1000, width: 600, height: 600 }));
  const slot = region(page, "Print A");
  const other = { name: "twin.png", bytes: library.encodePng(library.synthesizePrint(twin)) };
  await choose(slot, { name: "fine.png", bytes }, other);
  const type = (dpi: string) =>
    slot
      .getByLabel("dpi")
      .fill(dpi)
      .then(() => page.keyboard.press("Enter"));

  await type("250");
  expect(await slot.getByRole("alert").textContent()).toMatch(/resolution.*dpi/);
  await type("1000");
  expect((await verdictOn(page)).match).toBe(true);

  await choose(slot, other);
  expect((await verdictOn(page)).match).toBe(true);
  expect(await slot.getByLabel("dpi").inputValue()).toBe("");
});

test("prints of two resolutions get the tool's warning beside the paper's methods", async () => {
  const page = await site.open("verify");
  const files = [500, 690].map((dpi) => ({
    name: `${dpi}.png`,
    bytes: library.encodePng(library.synthesizePrint({ identity: 4, dpi, width: 400, height: 400 })),
  }));
  const [a, b] = files.map(({ bytes }) => bytes) as [Uint8Array, Uint8Array];
  const { checkResolution, reason } = library.verify(a, b, { method: "lpot" });
  expect(checkResolution).toBe(true);
  await choose(region(page, "Print A"), ...files);
  expect(await page.getByRole("note").textContent()).toBe(reason);
});

test("the overlay of one finger's prints lays ridge on ridge", async () => {
  const page = await site.open("verify");
  const overlay = page.getByLabel("The ridges of both prints").locator("canvas");
  async function expectInStep(name: string) {
    await verdictOn(page);
    // The hard pair's B covers half of A, so the share is of B's ink. Ridges out of step give a half.
    const share = await overlay.evaluate((canvas: HTMLCanvasElement) => {
      const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      let [ofB, dark] = [0, 0];
      for (let at = 0; at < data.length; at += 4) {
        const [red, blue] = [data[at] ?? 0, data[at + 2] ?? 0];
        if (blue < 100) ofB++;
        if (Math.max(red, blue) < 100) dark++;
      }
      return dark / ofB;
    });
    expect(share, name).toBeGreaterThan(0.7);
  }
  for (const title of ["Same finger", "Hard pair"]) {
    await page.getByLabel(title).check();
    await expectInStep(title);
  }
  const scan = library.decode(uploadOf(second).bytes);
  const negative = library.encodePng({ ...scan, data: scan.data.map((grey) => 255 - grey) });
  await drop(region(page, "Print A"), uploadOf(first), { name: "negative.png", bytes: negative });
  await expectInStep("a negative");
});
