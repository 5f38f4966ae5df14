import wholeUrl from "topoprint/topoprint.wasm?url";
import matchingUrl from "topoprint/topoprint-matching.wasm?url";
import { pages } from "../state/pages";

/** Nothing is wrong with the task, which can be run again once the connection is back. */
export class DownloadError extends Error {
  constructor(cause: string) {
    super(`the library could not be downloaded (${cause})`);
  }
}

/** Verify needs only the smaller build of the library. Opening any other view brings the whole one. */
export const wantedWasm = () =>
  pages.get().kept.every(({ route }) => route.view === "verify") ? matchingUrl : wholeUrl;

let latest: { url: string; bytes: Promise<ArrayBuffer> } | undefined;

async function fetchWasm(url: string): Promise<ArrayBuffer> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = await response.arrayBuffer();
    if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm")
      throw new Error("the host sent another file");
    return bytes;
  } catch (error) {
    latest = undefined;
    throw new DownloadError((error as Error).message);
  }
}

/** Once for all the workers. */
export function downloadWasm(url: string): Promise<ArrayBuffer> {
  if (latest?.url !== url) latest = { url, bytes: fetchWasm(url) };
  return latest.bytes;
}
