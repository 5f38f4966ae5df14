import { type Remote, wrap } from "comlink";
import wasmUrl from "topoprint/topoprint.wasm?url";
import type { Outcome, Tasks, WorkerApi } from "./main";
import scriptUrl from "./main?worker&url";

// A worker started from a blob inherits the page's Content-Security-Policy. One started from a URL does not.
// The import is dynamic because Firefox sends a static one to the network, past the service worker.
const bootstrap = URL.createObjectURL(
  new Blob(
    [
      `import(${JSON.stringify(new URL(scriptUrl, location.href).href)})`,
      ".then(() => postMessage({}), (error) => postMessage({ failure: error.message }));",
    ],
    { type: "text/javascript" },
  ),
);

/** Nothing is wrong with the task, which can be run again once the connection is back. */
export class DownloadError extends Error {
  constructor(cause: string) {
    super(`the library could not be downloaded (${cause})`);
  }
}

let wasm: Promise<ArrayBuffer> | undefined;

async function fetchWasm(): Promise<ArrayBuffer> {
  try {
    const response = await fetch(wasmUrl);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const bytes = await response.arrayBuffer();
    if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm")
      throw new Error("the host sent another file");
    return bytes;
  } catch (error) {
    wasm = undefined;
    throw new DownloadError((error as Error).message);
  }
}

/** Messages that are sent before the worker's script has loaded are lost. */
function scriptOf(worker: Worker): Promise<void> {
  return new Promise((resolve, reject) => {
    const report = ({ data }: MessageEvent) =>
      "failure" in data ? reject(new DownloadError(data.failure)) : resolve();
    worker.addEventListener("message", report, { once: true });
  });
}

/** One Web Worker with its own instance of the library. */
export class Thread {
  readonly #worker = new Worker(bootstrap, { type: "module" });
  readonly #api: Remote<WorkerApi> = wrap(this.#worker);
  readonly #started: Promise<void>;
  #interrupt?: (reason: Error) => void;

  /** `onError` hears of a failure to start, and of an uncaught error whether or not a task is running. */
  constructor(onError: (reason: Error) => void) {
    wasm ??= fetchWasm();
    this.#started = Promise.all([wasm, scriptOf(this.#worker)]).then(([bytes]) => this.#api.start(bytes));
    this.#started.catch(onError);
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      onError(new Error(event.message || "its script could not be loaded"));
    });
  }

  run(name: keyof Tasks, args: unknown[]): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      this.#started.then<Outcome>(() => this.#api.run(name, args)).then(resolve, reject);
    });
  }

  /** Ends the worker at once. A task that it was running fails with `reason`. */
  stop(reason: Error) {
    this.#worker.terminate();
    this.#interrupt?.(reason);
  }
}
