// A static host for the built site, and the system's browsers. The tests and tests/bench/page.ts share them.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const builtSite = resolve(import.meta.dirname, "../../../web/dist");
const SUB_PATH = "/courses/tda/";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

const NEXT_ASSETS = "next-assets/";

/** A file of a later build, in which every asset has another name and the old ones are gone. */
async function readRedeployed(name: string): Promise<Buffer | string> {
  if (name.startsWith("assets/")) throw new Error("it is gone");
  const body = await readFile(join(builtSite, name.replace(NEXT_ASSETS, "assets/")));
  if (name !== "index.html" && name !== "sw.js") return body;
  return String(body).replaceAll("assets/", NEXT_ASSETS).replaceAll('revision:"', 'revision:"next');
}

/** Serves the site from a sub-path, with no headers beyond the type, and records what is asked of it. */
export async function serveSite() {
  if (!existsSync(builtSite)) throw new Error("the site is not built; run make site");
  const requests: { method: string; path: string; file?: string }[] = [];
  const state: { redeployed?: boolean; withheld?: RegExp } = {};
  async function read(name: string) {
    if (state.withheld?.test(name)) return undefined;
    return state.redeployed ? readRedeployed(name) : readFile(join(builtSite, name));
  }
  const server = createServer(async ({ method = "", url: path = "" }, response) => {
    const { pathname } = new URL(path, "http://host");
    const name = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || "index.html" : undefined;
    const body = name && (await read(name).catch(() => undefined));
    requests.push({ method, path, file: body ? name : undefined });
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name ?? "")] ?? "application/json",
    });
    response.end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    requests,
    state,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export type Host = Awaited<ReturnType<typeof serveSite>>;

/** The path in the environment's `variable`, or the first of the names that is on PATH. */
function findBrowser(variable: string, names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable} to its path`);
  return path;
}

export const chromiumOptions = (...moreArgs: string[]) => ({
  executablePath: findBrowser("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    ...moreArgs,
  ],
});

export const firefoxOptions = () => ({ executablePath: findBrowser("FIREFOX", ["firefox-esr", "firefox"]) });

export const launchChromium = (...moreArgs: string[]) => chromium.launch(chromiumOptions(...moreArgs));
