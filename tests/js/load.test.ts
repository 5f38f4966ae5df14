import { spawnSync } from "node:child_process";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { load } from "topoprint";
import { expect, onTestFinished, test } from "vitest";
import { bytesOf, failure, root } from "../support/project.js";

const path = join(root, "wasm/dist/topoprint.wasm");

test("the binary may be named by a path, a URL or a string, or given as bytes", async () => {
  for (const wasm of [path, pathToFileURL(path), pathToFileURL(path).href, bytesOf(path)]) {
    expect((await load({ wasm })).heapBytes()).toBeGreaterThan(0);
  }
});

test("a server may give the binary, an error, or its front page instead", async () => {
  const server = createServer(({ url }, response) => {
    response.statusCode = url === "/missing" ? 404 : 200;
    response.end(url === "/binary" ? bytesOf(path) : "<!doctype html>");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  onTestFinished(() => void server.close());
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  expect((await load({ wasm: `${site}/binary` })).heapBytes()).toBeGreaterThan(0);
  await expect(load({ wasm: `${site}/missing` })).rejects.toEqual(failure("io", "status 404"));
  await expect(load({ wasm: `${site}/page` })).rejects.toEqual(failure("io", `${site}/page`));
});

test("Node lives on, in silence, after a failure that is caught", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { load, TopoprintError } from "./wasm/dist/index.js";
    const real = readFileSync("wasm/dist/topoprint.wasm");
    const anotherModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
    for (const wasm of ["no-such-file", real.subarray(0, 1000), anotherModule, 7]) {
      await load({ wasm }).catch((error) => console.log(error instanceof TopoprintError));
    }
    await new Promise((resolve) => setTimeout(resolve));
    console.log((await load()).heapBytes() > 0);`;
  const node = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: root,
    encoding: "utf8",
  });
  expect(node).toMatchObject({ status: 0, stdout: "true\n".repeat(5), stderr: "" });
});
