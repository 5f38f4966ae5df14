import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { cliJson, sample, scratchFolders } from "../support/project.js";
import { faultsOn } from "./support/axe.js";
import { button, downloadFrom, drop, region, uploadOf, verdictOn } from "./support/page.js";
import { eventually, expectSameScore, useSite } from "./support/site.js";

const site = useSite();
const newFolder = scratchFolders();

/** The sample prints as people keep them: with strays, a corrupt image, and names that look like code. */
function untidyFolder(): string {
  const folder = join(newFolder(), "prints");
  cpSync(sample("prints"), folder, { recursive: true });
  for (const stray of [".DS_Store", "._1_1.png", "Thumbs.db", "readme.txt"])
    writeFileSync(join(folder, stray), "stray");
  writeFileSync(join(folder, "2_4.png"), readFileSync(sample("prints/2_1.png")).subarray(0, 500));
  for (const n of [1, 2, 3])
    renameSync(join(folder, `9_${n}.png`), join(folder, `=<img src=x onerror=alert(1)>_${n}.png`));
  return folder;
}

/** A real drop, since only the browser can make the entries of a folder. */
async function dropFolder(page: Page, folder: string) {
  const box = await region(page, "Your own images").boundingBox();
  const session = await page.context().newCDPSession(page);
  const drag = {
    x: (box?.x ?? 0) + 30,
    y: (box?.y ?? 0) + 30,
    data: { items: [], files: [folder], dragOperationsMask: 1 },
  };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, ...drag });
}

const rowsOf = (csv: Uint8Array | undefined) =>
  Buffer.from(csv ?? [])
    .toString()
    .trim()
    .split("\n");

test("a dropped folder gets the command line's figures and files, and its errors open in Verify", async () => {
  const [folder, out] = [untidyFolder(), newFolder()];
  const page = await site.open("benchmark");
  await dropFolder(page, folder);
  await page.getByText("prints: 31 images, 4 other files ignored").waitFor();
  await button(page, "Run on this folder").click();
  const expected = cliJson("benchmark", folder, "--out", out, "--json");

  expect(await page.locator("details.problem").first().textContent()).toMatch(/^1 image failed.*2_4\.png: /);
  for (const [name, figures] of Object.entries<{ auc: number; eer: number }>(expected.methods)) {
    const cells = page.locator(`tr:has(th:text-is("${name}")) data`);
    const [auc, eer] = await cells.evaluateAll((all: HTMLDataElement[]) =>
      all.map(({ value }) => Number(value)),
    );
    expect([auc, eer], name).toEqual([expect.closeTo(figures.auc, 2), expect.closeTo(figures.eer, 2)]);
  }

  const files = unzipSync(await downloadFrom(page.getByRole("button", { name: "as ZIP" })));
  expect(Object.keys(files).sort()).toEqual(readdirSync(out).sort());
  const withoutScore = (row: string) => row.replace(/[^,]*$/, "");
  const scores = rowsOf(await downloadFrom(button(page, "scores.csv")));
  expect(scores).toEqual(rowsOf(files["scores.csv"]));
  expect(scores.map(withoutScore)).toEqual(rowsOf(readFileSync(join(out, "scores.csv"))).map(withoutScore));
  expect(await page.locator("main img").count()).toBe(0);

  const [worst] = expected.methods.vortex.highest_impostors;
  const impostors = region(page, "Highest scores of impostor pairs");
  await impostors
    .getByRole("button", { name: `${worst.a} and ${worst.b}` })
    .click({ modifiers: ["Control"] });
  expectSameScore(
    (await verdictOn(page)).score,
    cliJson("verify", join(folder, worst.a), join(folder, worst.b), "--json").score,
  );
  expect(await page.locator(".slot bdi").allTextContents()).toEqual([worst.a, worst.b]);
  expect(page.context().pages()).toHaveLength(1);
  await page.goBack();

  await page.getByLabel("Look closely at").selectOption("lpot");
  const score = await impostors.locator("li > span").first().textContent();
  await impostors.getByRole("button").first().click();
  await eventually(() => page.locator(".origin").textContent()).toMatch(
    new RegExp(
      `lpot scored this pair ${score}\\..*that of vortex.*lpot says \\w+, with a score of ${score}\\.`,
    ),
  );
  await page.goBack();
  expect(await page.getByLabel("Look closely at").inputValue()).toBe("lpot");
});

test("a chosen folder of irises gets the iris method, and takes its folds from a spreadsheet's CSV", async () => {
  const folds = join(newFolder(), "folds.csv");
  writeFileSync(folds, "\ufeffidentity;fold\r\n1;1\r\n2;1\r\n3;2\r\n4;2\r\n");
  const page = await site.open("benchmark");
  await page.getByLabel("Choose a folder").setInputFiles(sample("irises"));
  await eventually(() => page.getByLabel("Methods").inputValue()).toBe("iris");
  await page.getByLabel("Folds CSV").setInputFiles(folds);
  await button(page, "Run on this folder").click();
  const summary = JSON.parse(String(await downloadFrom(button(page, "summary.json"))));
  const expected = cliJson(
    "benchmark",
    sample("irises"),
    "--methods",
    "iris-euler",
    "--folds",
    folds,
    "--json",
  );
  expect(summary.methods["iris-euler"].folds).toHaveLength(2);
  expect(summary.methods["iris-euler"].auc).toBeCloseTo(expected.methods["iris-euler"].auc, 3);
  await page.locator(".worst button").first().click();
  await page.getByRole("heading", { name: /irises|eye\?/ }).waitFor();
  await page
    .locator(".slot")
    .first()
    .getByText(/^\d_\d\.png$/)
    .waitFor();
});

test("before a run, the page shows what it understood, and offers the readings of an ambiguous layout", async () => {
  const folder = join(newFolder(), "days");
  for (const day of [1, 2]) {
    for (const finger of [1, 2, 3])
      cpSync(sample(`prints/${finger}_${day}.png`), join(folder, `day${day}`, `10${finger}_${day}.png`));
  }
  cpSync(sample("prints/4_1.png"), join(folder, "day1/104_1.png"));
  cpSync(sample("prints/1_1.png"), join(folder, "day1/101_1 (1).png"));
  writeFileSync(join(folder, "Thumbs.db"), "stray");
  const page = await site.open("benchmark");
  await page.getByLabel("Methods").selectOption("vortex");
  await page.getByLabel("Protocol").selectOption("all-pairs");
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await page.getByText(/These names can be read in \d ways/).waitFor();
  const run = button(page, "Run on this folder");
  expect(await run.isDisabled()).toBe(true);

  await page.getByRole("radio", { name: "pattern {id}_{n}: 7 images of 4 identities" }).click();
  const understood = () => page.locator(".understood").innerText();
  await eventually(understood).toMatch(/Left out.*101_1 \(1\)\.png.*Ignored.*Thumbs\.db.*one image: 104/s);
  expect(await faultsOn(page)).toEqual([]);
  await run.click();
  const summary = JSON.parse(String(await downloadFrom(button(page, "summary.json"))));
  const options = ["--pattern", "{id}_{n}", "--methods", "vortex", "--protocol", "all-pairs", "--json"];
  const expected = cliJson("benchmark", folder, ...options);
  expect(summary.reading).toEqual(expected.reading);
  expect(summary.methods.vortex).toMatchObject({ genuine_pairs: 3, eer: expected.methods.vortex.eer });

  const labels = "file,identity\r\nday1/101_1.png,Zoë\r\nday2/101_2.png,Zoë\r\nday1/102_1.png,other\r\n";
  const buffer = Buffer.from(`\ufeff${labels}`, "utf16le");
  await page.getByLabel("Labels CSV").setInputFiles({ name: "labels.csv", mimeType: "", buffer });
  await eventually(understood).toContain("3 images of 2 identities");
});

test("a synthetic set is labelled, and its results outlast a cancelled run and a failed one", async () => {
  const page = await site.open("benchmark");
  await page.getByLabel("Fingers").fill("2");
  await page.getByLabel("Protocol").selectOption("fvc");
  await button(page, "Generate and run").click();
  expect(await page.getByRole("heading", { name: "Results" }).textContent()).toContain("Synthetic");
  expect(String(await downloadFrom(button(page, "report.html")))).toContain("Synthetic prints");
  const figures = await page.locator(".figures").textContent();

  await page.getByLabel("Fingers").fill("100");
  await button(page, "Generate and run").click();
  await eventually(() =>
    page.locator("progress").evaluate((bar: HTMLProgressElement) => bar.value),
  ).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await page.getByText("Cancelled. The results below are from the run before.").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.getByLabel("Fingers").fill("2");
  await page.getByLabel("Protocol").selectOption("folds");
  await button(page, "Generate and run").click();
  await page.getByRole("alert").waitFor();
  expect(await page.locator(".figures").textContent()).toBe(figures);
});

test("too few identities and too many images are refused with their causes", async () => {
  const page = await site.open("benchmark");
  const zone = region(page, "Your own images");
  await drop(zone, ...["1_1", "1_2", "2_1", "2_2"].map((name) => uploadOf(sample(`prints/${name}.png`))));
  await button(page, "Run on this folder").click();
  expect(await page.getByRole("alert").textContent()).toMatch(/too few for five folds.*all-pairs/);
  await page.getByLabel("dpi").fill("1000");
  await page.keyboard.press("Enter");

  await drop(
    zone,
    ...Array.from({ length: 5001 }, (_, n) => ({ name: `${n}_1.png`, bytes: Uint8Array.of(0) })),
  );
  expect(await zone.getByRole("alert").textContent()).toContain("limit of 5000 images");
  expect(await page.getByLabel("dpi").inputValue(), "it was the other folder's").toBe("");
});

test("on a phone, the progress of a run comes into view", async () => {
  const page = await site.open("benchmark", { viewport: { width: 360, height: 640 } });
  await page.getByLabel("Choose a folder").setInputFiles(sample("prints"));
  await page.getByText("prints: 30 images").evaluate((status) => status.scrollIntoView({ block: "end" }));
  const [bottom] = await Promise.all([
    page.waitForFunction(() => document.querySelector(".progress")?.getBoundingClientRect().bottom),
    button(page, "Run on this folder").click(),
  ]);
  expect(await bottom.jsonValue()).toBeLessThanOrEqual(640);
});
