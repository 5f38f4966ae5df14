import { type Remote, wrap } from "comlink";
import { DownloadError, downloadWasm, wantedWasm } from "./download";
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
  readonly #script = scriptOf(this.#worker);
  readonly #onError: (reason: Error) => void;
  #instance?: { url: string; started: Promise<void> };
  #interrupt?: (reason: Error) => void;

  /** `onError` hears of a failure to start, and of an uncaught error whether or not a task is running. */
  constructor(onError: (reason: Error) => void) {
    this.#onError = onError;
    this.#script.catch(onError);
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      onError(new Error(event.message || "its script could not be loaded"));
    });
  }

  #start(url: string): Promise<void> {
    if (this.#instance?.url !== url) {
      const started = Promise.all([downloadWasm(url), this.#script]).then(([bytes]) =>
        this.#api.start(bytes),
      );
      started.catch(this.#onError);
      this.#instance = { url, started };
    }
    return this.#instance.started;
  }

  run(name: keyof Tasks, args: unknown[]): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.#interrupt = reject;
      this.#start(wantedWasm())
        .then<Outcome>(() => this.#api.run(name, args))
        .then(resolve, reject);
    });
  }

  /** Ends the worker at once. A task that it was running fails with `reason`. */
  stop(reason: Error) {
    this.#worker.terminate();
    this.#interrupt?.(reason);
  }
}
