import type { BenchmarkJob, BenchmarkResult } from "topoprint";
import { createStore } from "../state/store";
import { engineUntil, POOL_SIZE } from "../worker/pool";
import { type Dataset, namesOf } from "./dataset";

export type JobOptions = Omit<BenchmarkJob, "files" | "ignored" | "title">;

export interface Finished {
  dataset: Dataset;
  options: JobOptions;
  result: BenchmarkResult;
}

export interface Run {
  progress?: { step: string; done: number; total: number; cancel(): void };
  /** The last run that finished, which outlasts one that fails or is cancelled. */
  finished?: Finished;
  error?: Error;
  cancelled?: boolean;
}

/** It goes on, and keeps its result, while the user looks at other views. */
export const currentRun = createStore<Run>({});

/** Keeps every worker busy but queues nothing, so that other views still get their turn. */
async function inParallel<Item, Result>(
  items: readonly Item[],
  work: (item: Item, index: number) => Promise<Result>,
  report: (done: number) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  const remaining = items.entries();
  let done = 0;
  report(done);
  async function lane() {
    for (const [index, item] of remaining) {
      results[index] = await work(item, index);
      report(++done);
    }
  }
  await Promise.all(Array.from({ length: POOL_SIZE }, lane));
  return results;
}

/** The command line's three steps, with workers in the place of its threads. */
export async function runBenchmark(dataset: Dataset, options: JobOptions) {
  currentRun.get().progress?.cancel();
  const stop = new AbortController();
  const engine = engineUntil(stop.signal);
  function show(run: Run) {
    if (!stop.signal.aborted) currentRun.set({ finished: currentRun.get().finished, ...run });
  }
  function end(run: Run) {
    show(run);
    stop.abort();
  }
  const reporter = (step: string, total: number) => (done: number) =>
    show({ progress: { step, done, total, cancel: () => end({ cancelled: true }) } });

  const { sources, title } = dataset;
  const job = { ...options, title, ...namesOf(dataset) };
  try {
    const reading = reporter("Reading images", sources.length);
    reading(0);
    const { blocks, identities } = await engine.planBenchmark(job);
    const samples = await inParallel(
      sources,
      async (source, file) =>
        identities[file] === null ? { failure: "left out" } : engine.extractSource(source, job),
      reading,
    );
    const scores = await inParallel(
      blocks,
      (files, block) =>
        engine.scoreBlock(
          job,
          block,
          files.flatMap((file) => samples[file] ?? []),
        ),
      reporter("Scoring blocks of pairs", blocks.length),
    );
    reporter("Summing up", 1)(0);
    end({ finished: { dataset, options, result: await engine.summarise(job, samples, scores) } });
  } catch (error) {
    end({ error: error as Error });
  }
}
