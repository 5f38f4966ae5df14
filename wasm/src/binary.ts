import { TopoprintError } from "./error.js";

/** Where `topoprint.wasm` is, or its bytes. A string is a URL, or in Node also a path. */
export type WasmSource = URL | string | ArrayBuffer | Uint8Array<ArrayBuffer>;

/** Where Vite 7's development server looks: it moves this module there, and leaves the binary behind. */
const MOVED_BY_VITE = /\/\.vite\/deps\/topoprint\.wasm(\?|$)/;

function besideThisModule(): string {
  const { href } = new URL("./topoprint.wasm", import.meta.url);
  return href.replace(MOVED_BY_VITE, "/topoprint/wasm/dist/topoprint.wasm$1");
}

async function read(place: string): Promise<BufferSource> {
  // getBuiltinModule, unlike an import, is invisible to bundlers.
  const files = globalThis.process?.getBuiltinModule?.("node:fs");
  if (files && !/^(https?|data|blob):/.test(place)) {
    return files.readFileSync(place.startsWith("file:") ? new URL(place) : place);
  }
  const response = await fetch(place);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}

/** Hands the binary's bytes to `start`, and makes any failure of the two a `TopoprintError`. */
export async function withBinary<T>(
  source: WasmSource | undefined,
  start: (bytes: BufferSource) => Promise<T>,
): Promise<T> {
  let name = "topoprint.wasm";
  try {
    if (source !== undefined && typeof source !== "string" && !(source instanceof URL))
      return await start(source);
    const place = String(source ?? besideThisModule());
    if (!place.startsWith("data:")) name = place;
    return await start(await read(place));
  } catch (error) {
    const cause = String(error instanceof Error ? error.message : error).split("\n")[0];
    throw new TopoprintError(
      "io",
      `cannot load ${name} (${cause}); give load({ wasm }) the URL or the bytes of this package's topoprint.wasm`,
    );
  }
}
