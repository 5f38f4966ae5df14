import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../e2e/support/host.js";
import { examplesIn } from "../support/examples.js";
import { root, sample, scratchFolders } from "../support/project.js";
import { expected, run } from "./support.js";

const scratch = scratchFolders();
const page = (script: string) =>
  `<!doctype html><title>Consumer</title><script type="module" src="${script}"></script>`;
const local = { host: "127.0.0.1", port: 0 };

/** A new project outside the checkout, with Topoprint installed by the README's command. */
function projectWith(source: string) {
  const folder = scratch();
  cpSync(join(import.meta.dirname, "consumer"), folder, { recursive: true });
  cpSync(sample("prints"), join(folder, "public"), { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "type": "module", "private": true }');
  writeFileSync(join(folder, "index.html"), page("/page.js"));
  const install = examplesIn("docs/javascript.md").find(({ code }) => code.startsWith("npm install"));
  run(folder, "bash", "-ec", install.code.replace(/(?<=^npm install )\S+/, source));
  return folder;
}

async function expectPageAndWorker(server: { resolvedUrls: { local: string[] }; close(): Promise<void> }) {
  const browser = await launchChromium();
  try {
    const tab = await browser.newPage();
    tab.setDefaultTimeout(0); // The test has a limit of its own.
    await tab.goto(server.resolvedUrls.local[0]);
    await tab.waitForFunction("globalThis.results");
    expect(await tab.evaluate("globalThis.results")).toEqual([expected(), expected()]);
  } finally {
    await browser.close();
    await server.close();
  }
}

const serve = (folder: string, outDir: string) =>
  preview({ root: folder, build: { outDir }, preview: local, appType: "mpa" });

let tarball: string;
let project: string;
beforeAll(() => {
  const folder = scratch();
  const [{ filename }] = Object.values<{ filename: string }>(
    JSON.parse(run(root, "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", folder)),
  );
  tarball = join(folder, filename);
  project = projectWith(tarball);
});

test("the tarball works under Node, with its manifest and notices", () => {
  expect(JSON.parse(run(project, "node", "node.js"))).toEqual(expected());
  expect(run(project, "node", "-p", 'require("topoprint/package.json").name')).toBe("topoprint\n");
  expect(readFileSync(join(project, "node_modules/topoprint/THIRD_PARTY_NOTICES.md"), "utf8")).toContain(
    "Highway",
  );
});

test("its types hold in our TypeScript and in the oldest that the manual names", () => {
  run(project, "npm", "install", "typescript@5.7");
  for (const folder of [root, project]) {
    run(
      project,
      join(folder, "node_modules/.bin/tsc"),
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "types.ts",
    );
  }
});

describe.each([7, 8])("under Vite %i", (version) => {
  let vite: typeof import("vite");
  let folder: string;
  beforeAll(async () => {
    folder = projectWith(tarball);
    run(folder, "npm", "install", `vite@${version}`);
    vite = await import(join(folder, "node_modules/vite/dist/node/index.js"));
    // A worker that names the binary, as the manual shows. The page leaves it to the package.
    writeFileSync(join(folder, "worker.js"), readFileSync(join(folder, "worker-with-url.js")));
  });

  test("the tarball works in the development server", async () => {
    const server = await vite.createServer({ root: folder, server: local });
    await expectPageAndWorker(await server.listen());
  });

  test("the tarball works in a build", async () => {
    await vite.build({ root: folder, logLevel: "error" });
    await expectPageAndWorker(await serve(folder, "dist"));
  });
});

test("the tarball works under webpack 5", async () => {
  run(project, "npm", "install", "webpack@5", "webpack-cli");
  run(project, "npx", "webpack", "--mode", "production", "--entry", "./page.js", "--output-path", "packed");
  cpSync(join(project, "public"), join(project, "packed"), { recursive: true });
  writeFileSync(join(project, "packed/index.html"), page("/main.js").replace(' type="module"', ""));
  await expectPageAndWorker(await serve(project, "packed"));
});

test("the tarball works in a module worker with no bundler", async () => {
  const site = join(project, "plain");
  cpSync(join(project, "public"), site, { recursive: true });
  cpSync(join(project, "node_modules/topoprint/wasm/dist"), join(site, "topoprint"), { recursive: true });
  for (const name of ["index.html", "page.js", "worker.js", "check.js"]) {
    writeFileSync(
      join(site, name),
      readFileSync(join(project, name), "utf8").replace('"topoprint"', '"./topoprint/index.js"'),
    );
  }
  await expectPageAndWorker(await serve(project, "plain"));
});

test("npm install from a git URL builds the package", { timeout: 1_800_000 }, () => {
  expect(JSON.parse(run(projectWith(`git+file://${root}`), "node", "node.js"))).toEqual(expected());
});
