import type { Page } from "playwright-core";

export const LESSONS = [
  "pieces",
  "thresholds",
  "barcodes",
  "distance",
  "simplices",
  "points",
  "algorithm",
  "voids",
  "matchings",
  "stability",
  "vectors",
  "decisions",
  "transport",
  "vortices",
  "errors",
];

/** Each route, and something that appears only when its work is done. */
export const VIEWS: Record<string, string> = {
  verify: ".anchor-detail canvas",
  lab: "figure:has-text('Landscape') .curve",
  ...Object.fromEntries(LESSONS.map((lesson) => [`learn/${lesson}`, ".widget :is(.plot text, data, table)"])),
  iris: "main:has([data-match]) .cell-detail",
  benchmark: ".worst button",
};

/** Goes to a view without reloading, and waits for it. The benchmark runs a small synthetic set, once. */
export async function show(page: Page, route: string) {
  await page.evaluate(
    (hash) =>
      new Promise((arrived) => {
        addEventListener("hashchange", () => requestAnimationFrame(arrived), { once: true });
        location.hash = hash;
      }),
    `#/${route}?${performance.now()}`,
  );
  if (route === "benchmark" && (await page.getByLabel("Protocol").inputValue()) === "folds") {
    await page.getByLabel("Protocol").selectOption("all-pairs");
    await page.getByLabel("Fingers").fill("3");
    await page.getByLabel("Images of each").fill("2");
    await page.getByRole("button", { name: "Generate and run" }).click();
  }
  await page
    .locator(VIEWS[route] ?? "")
    .first()
    .waitFor({ state: "attached" });
}
