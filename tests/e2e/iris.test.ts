import { expect, test } from "vitest";
import { pngFile } from "../support/image-files.js";
import { cli, cliJson, sample } from "../support/project.js";
import { button, choose, heightOf, placeIn, readout, region, uploadOf, verdictOn } from "./support/page.js";
import { eventually, expectSameScore, useSite } from "./support/site.js";

const site = useSite();
const [first, second] = [sample("irises/1_1.png"), sample("irises/1_2.png")];

test("two strips get the command line's verdict", async () => {
  const page = await site.open("iris");
  expect((await verdictOn(page)).match).toBe(true);
  await page.getByLabel("Different eyes").check();
  expect((await verdictOn(page)).match).toBe(false);

  await choose(region(page, "Eye A"), uploadOf(first), uploadOf(second));
  const [shown, expected] = [
    await verdictOn(page),
    cliJson("verify", first, second, "--method", "iris-euler", "--json"),
  ];
  expectSameScore(shown.score, expected.score);
  expect(shown.match).toBe(expected.match);
});

test("two eyes show their stages, and why they match", async () => {
  const page = await site.open("iris");
  const eyes = [sample("eyes/2_1.png"), sample("eyes/2_2.png")];
  await choose(region(page, "Eye A"), ...eyes.map((path) => uploadOf(path)));
  const { score, match } = cliJson("verify", ...eyes, "--json");
  expect(await verdictOn(page)).toMatchObject({ score, match });
  await eventually(() => readout(page.locator(".iris-why"), "Score")).toBe(score);
  await eventually(() => page.getByLabel(/pupil, limbus and eyelids/).count()).toBe(2);
  expect(await page.getByLabel(/unwrapped, with what is hidden/).count()).toBe(2);

  const map = () =>
    page
      .getByLabel("Eye A: pieces minus holes")
      .locator("canvas")
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await map();
  expect(
    await heightOf(page.getByLabel("Lightest"), page.getByLabel("Eye B: pieces minus holes")),
  ).toBeLessThan(300);
  await page.getByLabel("Lightest").check();
  await eventually(map).not.toBe(before);

  for (const [name, outlined] of [
    ["Half shut", 2],
    ["Eye and strip", 1],
  ] as const) {
    await page.getByLabel(name).check();
    expect((await verdictOn(page)).match).toBe(true);
    await eventually(() => page.getByLabel(/pupil, limbus and eyelids/).count()).toBe(outlined);
  }
});

test("a clicked cell has the command line's Betti numbers, and passes the Euler check", async () => {
  const page = await site.open("iris");
  await choose(region(page, "Eye A"), uploadOf(first));
  const cell = region(page, "The chosen cell");
  for (const [rows, columns, row, column] of [
    [6, 54, 2, 10],
    [3, 9, 1, 7],
    [1, 1, 0, 0],
  ] as const) {
    await page.getByLabel("Rows").fill(String(rows));
    await page.getByLabel("Columns").fill(String(columns));
    await page.keyboard.press("Enter");
    await page.mouse.click(
      ...(await placeIn(page.getByLabel("Heat map: Holes"), (column + 0.5) / columns, (row + 0.5) / rows)),
    );
    await eventually(() => cell.getByRole("heading").textContent()).toBe(
      `Row ${row + 1}, column ${column + 1}`,
    );

    const vector =
      cli("iris", "features", first, "--grid", `${rows}x${columns}`)
        .stdout.trim()
        .split("\n")[1]
        ?.split(",") ?? [];
    const [betti0 = 0, betti1 = 0] = vector.slice(1 + 3 * (row * columns + column)).map(Number);
    expect((await cell.locator(".sums strong").allTextContents()).slice(0, 2).map(Number)).toEqual([
      betti0,
      betti1,
    ]);
    const [s0 = 0, s1 = 0, s2 = 0, s3 = 0] = await Promise.all(
      ["Pixels", "Edges", "Triangles", "Tetrahedra"].map((name) => readout(cell, name)),
    );
    expect(s0 - s1 + s2 - s3).toBe(betti0 - betti1);
    expect(await cell.textContent()).toContain(rows === 1 ? "too large for matrices" : "have ranks");
  }
});

test("an impossible grid and an image that is no eye are each explained", async () => {
  const page = await site.open("iris");
  await page.getByLabel("Rows").fill("500");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").textContent()).toMatch(/grid/i);
  await choose(region(page, "Eye B"), uploadOf(first), {
    name: "blank.png",
    bytes: pngFile(2, [
      [9, 9],
      [9, 9],
    ]),
  });
  expect(await region(page, "Eye B").getByRole("alert").textContent()).toMatch(/no eye/i);
  expect(await region(page, "Eye A").locator("canvas").count()).toBe(1);

  await button(page, "Remove Eye A").click();
  await page.getByLabel("Rows").waitFor({ state: "hidden" });
});
