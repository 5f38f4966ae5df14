import { createStore } from "../state/store";
import { DownloadError } from "./download";
import type { Tasks } from "./main";
import { Thread } from "./thread";

/** Two prints are read side by side. Beyond eight workers, memory matters more than speed. */
export const POOL_SIZE = Math.min(Math.max(navigator.hardwareConcurrency || 2, 2), 8);

/** The latest crash, for the page to report. */
export const incident = createStore<string | undefined>(undefined);

/** Set while the library cannot be downloaded. Tasks then wait for `retry`, so that nothing has to be redone. */
export const outage = createStore<{ message: string; retry(): void } | undefined>(undefined);
addEventListener("online", () => outage.get()?.retry());
let retried: Promise<void> | undefined;

function reportOutage({ message }: DownloadError) {
  if (outage.get()) return;
  retried = new Promise((resolve) => {
    function retry() {
      outage.set(undefined);
      resolve();
    }
    outage.set({ message, retry });
  });
}

const threads = new Set<Thread>();
const idle: Thread[] = [];
const waiting: ((thread: Thread) => void)[] = [];

function spawn(): Thread {
  const thread = new Thread((reason) =>
    reason instanceof DownloadError
      ? retire(thread, reason)
      : reportCrash(thread, `crashed: ${reason.message}`),
  );
  threads.add(thread);
  return thread;
}

function acquire(): Thread | Promise<Thread> {
  return idle.pop() ?? (threads.size < POOL_SIZE ? spawn() : new Promise((resolve) => waiting.push(resolve)));
}

function release(thread: Thread) {
  if (!threads.has(thread)) return;
  const next = waiting.shift();
  if (next) next(thread);
  else idle.push(thread);
}

/** Its replacement starts only when a task needs it, so that a worker that cannot start does not loop. */
function retire(thread: Thread, reason: Error) {
  if (!threads.delete(thread)) return;
  if (idle.includes(thread)) idle.splice(idle.indexOf(thread), 1);
  thread.stop(reason);
  waiting.shift()?.(spawn());
}

function reportCrash(thread: Thread, what: string): Error {
  const error = new Error(`a background worker ${what}`);
  incident.set(error.message);
  retire(thread, error);
  return error;
}

async function runOnce(name: keyof Tasks, args: unknown[], signal?: AbortSignal): Promise<unknown> {
  const thread = await acquire();
  const cancel = () => retire(thread, signal?.reason);
  signal?.addEventListener("abort", cancel);
  try {
    signal?.throwIfAborted();
    const outcome = await thread.run(name, args);
    if ("value" in outcome) return outcome.value;
    if ("refusal" in outcome) throw new Error(outcome.refusal);
    throw reportCrash(thread, outcome.outOfMemory ? "ran out of memory" : `crashed: ${outcome.crash}`);
  } finally {
    signal?.removeEventListener("abort", cancel);
    release(thread);
  }
}

async function run(name: keyof Tasks, args: unknown[], signal?: AbortSignal): Promise<unknown> {
  for (;;) {
    await retried;
    try {
      return await runOnce(name, args, signal);
    } catch (error) {
      if (!(error instanceof DownloadError)) throw error;
      reportOutage(error);
    }
  }
}

type Engine = {
  [Name in keyof Tasks]: (...args: Parameters<Tasks[Name]>) => Promise<Awaited<ReturnType<Tasks[Name]>>>;
};

/** The library's functions, each run on the next free worker. The signal stops them mid-way. */
export function engineUntil(signal?: AbortSignal): Engine {
  return new Proxy({} as Engine, {
    get:
      (_, name: keyof Tasks) =>
      (...args: unknown[]) =>
        run(name, args, signal),
  });
}

export const engine = engineUntil();
