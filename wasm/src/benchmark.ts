import type { Core } from "./core.js";
import { listOf, TopoprintError } from "./error.js";
import { type Features, type MatchInput, type ScoreHistogram, toCoreInput } from "./matching.js";
import type { Complex } from "./topology.js";

/** How to tell whose each image is. With neither a pattern nor labels, the names and folders must tell. */
export interface IdentityOptions {
  /** Which part of a path is the identity, as in `{id}_{n}`, `{folder}/*` or `{folder}/{id}_{n}`. */
  pattern?: string;
  /** The text of a CSV file with the columns `file` and `identity`. */
  labels?: string;
  /** Keeps the identities whose numbers lie in a range, as in "113-224". */
  identities?: string;
}

export interface NamedFiles extends IdentityOptions {
  /** Paths with "/" between folders. */
  files: readonly string[];
  /** The strays beside them, for the report to name. */
  ignored?: readonly string[];
}

/** One way to tell whose each image is. */
export interface Reading {
  /** The option that picks it. Empty if a list gave the identities. */
  pattern: string;
  /** One sentence, with the counts and an example. */
  summary: string;
  /** Sentences that name the files left out, missing or ignored, and the identities with one image. */
  notes: string[];
  /** One for each file; null for one that takes no part. */
  identities: (string | null)[];
  leftOut: string[];
  singles: string[];
}

/** A benchmark, described in plain values so that every worker can be handed the same one. */
export interface BenchmarkJob extends NamedFiles {
  /** Names, or "paper" or "all". The default is `vortex` and the paper's seven; `benchmark` asks `defaultMethods`. */
  methods?: readonly string[];
  /** The default is `folds`, which refits the methods that learn. The others use the model. */
  protocol?: "folds" | "fvc" | "all-pairs";
  /** The text of a CSV file of identities and their folds. By default five are drawn. */
  folds?: string;
  /** The text of a CSV file with the columns `a`, `b` and perhaps `genuine`. The model scores only these. */
  pairs?: string;
  complex?: Complex;
  dpi?: number;
  /** Heads the report. */
  title?: string;
}

export interface BenchmarkPlan {
  /** One for each of the job's files; null for one that takes no part. */
  identities: (string | null)[];
  reading: Reading;
  /** For each block of pairs, the indices of the files whose features it needs. */
  blocks: number[][];
}

/** An image's template and the extractors that failed on it, or why it has none. */
export type Sample = (Features & { failures?: { extractor: string; cause: string }[] }) | { failure: string };

/** Fractions. Each `tar_*` has a `far_*` beside it, the false match rate that was realised, and a `threshold_*`, a score. */
export interface Figures
  extends Partial<Record<`${"threshold" | "tar" | "far"}_${"1e4" | "1e3" | "2e3" | "5e3" | "1e2"}`, number>> {
  auc: number;
  eer: number;
  /** These two are missing with fewer than 100 and 1,000 impostor pairs in a fold. */
  fmr100?: number;
  fmr1000?: number;
  zero_fmr: number;
  /** Missing where the pairs do not hold whole searches, as under the `fvc` protocol. */
  rank1?: number;
  /** How many identities each search was among. */
  rank1_gallery?: number;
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
  intervals: { auc: [number, number]; eer: [number, number]; fmr1000?: [number, number] };
  folds: (Figures & { fold: number })[];
  genuine_pairs: number;
  impostor_pairs: number;
  failed_pairs: number;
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
  eer_rule: "closest" | "fvc";
  reading: { pattern: string } & Record<"left_out" | "missing" | "ignored" | "singles", string[]>;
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
  /** The likeliest first. If there are several, a job must choose one by its `pattern`. */
  readIdentities(files: NamedFiles): Reading[];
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

/** The core keeps the last job's plan, and knows that job again by this key. */
const keyed = (job: BenchmarkJob) => ({ ...job, key: JSON.stringify(job) });

/** @internal */
export function benchmarkApi(core: Core): BenchmarkApi {
  const api: BenchmarkApi = {
    isStray: (path, head) => core.isStray(path, head),
    defaultMethods: (images) => core.defaultMethods(listOf(images, "the images").map(toCoreInput)),
    readIdentities: (files) => core.readIdentities(files),
    planBenchmark: (job) => core.planBenchmark(keyed(job)),
    extractSample: (image, job) => core.extractSample(toCoreInput(image), job),
    scoreBlock: (job, block, samples) => core.scoreBlock(keyed(job), block, samples),
    summarise: (job, samples, blocks) => core.summarise(keyed(job), samples, blocks),
    benchmark(given, images) {
      if (listOf(images, "the images").length !== listOf(given?.files, "files").length)
        throw new TopoprintError("invalid_argument", "there must be one image for each of the job's files");
      const job = given.methods?.length ? given : { ...given, methods: api.defaultMethods(images) };
      const { blocks, identities } = api.planBenchmark(job);
      const samples = images.map((image, file) =>
        identities[file] === null ? { failure: "left out" } : api.extractSample(image, job),
      );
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
