import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect } from "vitest";

export const root = resolve(import.meta.dirname, "../..");
export const cliPath = join(root, "build/native/topoprint");

/** A path in the folder of reference data that TOPOPRINT_SHARED names. */
export const reference = (path: string) => resolve(root, process.env.TOPOPRINT_SHARED ?? "../shared", path);
export const hasReferenceData = existsSync(reference("data"));

export const sample = (path: string) => join(root, "datasets/samples", path);
export const bytesOf = (path: string) => new Uint8Array(readFileSync(path));

export function cli(...args: (string | number)[]) {
  const { status, stdout, stderr } = spawnSync(cliPath, args.map(String), {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  return { status, stdout, stderr };
}

/** What a command prints as JSON. */
export function cliJson(...args: (string | number)[]) {
  const { status, stdout, stderr } = cli(...args);
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Call it at the top of a test file. It gives a function that makes empty folders, which go at the end. */
export function scratchFolders() {
  const parent = mkdtempSync(join(tmpdir(), "topoprint-"));
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return () => mkdtempSync(join(parent, "test-"));
}

/** Exit status 2, and one line on standard error that gives the cause. */
export function expectRefusal(result: ReturnType<typeof cli>, cause: RegExp) {
  expect(result.stderr).toMatch(/^topoprint: [^\n]+\n$/);
  expect(result.stderr).toMatch(cause);
  expect(result.status).toBe(2);
}

/** Matches a `TopoprintError` with this code, and with these words in its message. */
export const failure = (code: string, words = "") =>
  expect.objectContaining({ name: "TopoprintError", code, message: expect.stringContaining(words) });
