import type { Core } from "./core.js";
import { TopoprintError } from "./error.js";
import { type Features, type MatchInput, type ScoreHistogram, toCoreInput } from "./matching.js";
import type { Complex } from "./topology.js";

/** A benchmark, described in plain values so that every worker can be handed the same one. */
export interface BenchmarkJob {
  /** Paths with "/" between folders. A file's identity is its name before the last `_<number>`, or its folder. */
  files: readonly string[];
  /** Names, or "paper" or "all". The default is `vortex` and the paper's seven; `benchmark` asks `defaultMethods`. */
  methods?: readonly string[];
  /** The default is `folds`, which refits the methods that learn. The others use the model. */
  protocol?: "folds" | "fvc" | "all-pairs";
  /** The text of a CSV file of identities and their folds. By default five are drawn. */
  folds?: string;
  complex?: Complex;
  dpi?: number;
  /** Heads the report. */
  title?: string;
}

export interface BenchmarkPlan {
  /** One for each of the job's files. */
  identities: string[];
  /** For each block of pairs, the indices of the files whose features it needs. */
  blocks: number[][];
}

/** An image's template and the extractors that failed on it, or why it has none. */
export type Sample = (Features & { failures?: { extractor: string; cause: string }[] }) | { failure: string };

/** Fractions. Each `tar_*` has a `far_*` beside it, the rate really met at that target, and a `threshold_*`, a score. */
export interface Figures
  extends Partial<Record<`${"threshold" | "tar" | "far"}_${"1e4" | "1e3" | "2e3" | "5e3" | "1e2"}`, number>> {
  auc: number;
  eer: number;
  fmr100: number;
  fmr1000: number;
  zero_fmr: number;
  /** Missing under the `fvc` protocol, whose pairs do not hold a whole search. */
  rank1?: number;
  /** Of a fusion's first input. */
  weight?: number;
}

export interface ScoredFiles {
  a: string;
  b: string;
  score: number;
}

/** The figures are means over the folds. Curves and lists pool them. */
export interface MethodSummary extends Figures {
  sd: Figures;
  /** 95%, by resampling identities. */
  intervals: Record<"auc" | "eer" | "fmr1000", [number, number]>;
  folds: Figures[];
  genuine_pairs: number;
  impostor_pairs: number;
  roc: { far: number[]; tar: number[] };
  /** Entry k is the share of probes whose finger is among the first k + 1 candidates. */
  cmc: number[];
  histogram: ScoreHistogram;
  highest_impostors: ScoredFiles[];
  lowest_genuines: ScoredFiles[];
}

/** What `topoprint benchmark --json` prints. */
export interface BenchmarkSummary {
  protocol: string;
  complex: Complex;
  images: number;
  identities: number;
  /** Images with no features, which score lowest against everything; only under `methods`, if those are listed. */
  failures: { file: string; cause: string; methods?: string[] }[];
  /** Pairs of files with the same pixels. */
  duplicates: [string, string][];
  /** Images that the model's weights or calibration were fitted on, where the protocol uses the model. */
  in_training_set: string[];
  methods: Record<string, MethodSummary>;
}

export interface BenchmarkResult {
  summary: BenchmarkSummary;
  /** The files that `topoprint benchmark --out` writes, as UTF-8 by name. */
  files: Record<string, Uint8Array>;
}

/** A benchmark is three steps, so that workers can share the first two. `benchmark` runs them all. */
export interface BenchmarkApi {
  /** Whether to ignore a file in a data folder, by its path and its first kilobyte. */
  isStray(path: string, head: Uint8Array): boolean;
  /** The methods to run on fingers or on eyes, by what most of a few of these images show. */
  defaultMethods(images: readonly MatchInput[]): string[];
  /** Checks the job, and divides its pairs into blocks. */
  planBenchmark(job: BenchmarkJob): BenchmarkPlan;
  /** Step one, for each file. A bad image is recorded, not thrown. */
  extractSample(image: MatchInput, job: BenchmarkJob): Sample;
  /** Step two, for each block, with the samples that the plan lists for it. */
  scoreBlock(job: BenchmarkJob, block: number, samples: readonly Sample[]): Float32Array;
  /** Step three, with every sample and every block's result. */
  summarise(job: BenchmarkJob, samples: readonly Sample[], blocks: readonly Float32Array[]): BenchmarkResult;
  /** All three steps on this thread, with one image for each of the job's files. */
  benchmark(job: BenchmarkJob, images: readonly MatchInput[]): BenchmarkResult;
}

/** @internal */
export function benchmarkApi(core: Core): BenchmarkApi {
  const api: BenchmarkApi = {
    isStray: (path, head) => core.isStray(path, head),
    defaultMethods: (images) => core.defaultMethods(images.map(toCoreInput)),
    planBenchmark: (job) => core.planBenchmark(job),
    extractSample(image, job) {
      try {
        return core.extractSample(toCoreInput(image), job);
      } catch (error) {
        const unreadable = ["unsupported_format", "corrupt_file", "limit_exceeded"];
        if (error instanceof TopoprintError && unreadable.includes(error.code))
          return { failure: error.message };
        throw error;
      }
    },
    scoreBlock: (job, block, samples) => core.scoreBlock(job, block, samples),
    summarise: (job, samples, blocks) => core.summarise(job, samples, blocks),
    benchmark(given, images) {
      const job = given?.methods?.length ? given : { ...given, methods: api.defaultMethods(images) };
      const { blocks } = api.planBenchmark(job);
      const samples = images.map((image) => api.extractSample(image, job));
      const scored = blocks.map((files, block) =>
        api.scoreBlock(
          job,
          block,
          files.flatMap((file) => samples[file] ?? []),
        ),
      );
      return api.summarise(job, samples, scored);
    },
  };
  return api;
}
