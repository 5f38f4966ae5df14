/** Why a call failed. `out_of_memory` and `internal` aside, the cause is in the input. */
export type ErrorCode =
  | "invalid_argument"
  | "unsupported_format"
  | "corrupt_file"
  | "limit_exceeded"
  | "no_fingerprint"
  | "too_little_ridge_area"
  | "wrong_resolution"
  | "not_an_iris_strip"
  | "eye_closed"
  | "eye_blurred"
  | "too_little_iris"
  | "unusable_dataset"
  | "bad_model"
  | "io"
  | "out_of_memory"
  | "internal";

/** What every function throws. The message is one line, and the next call works as usual. */
export class TopoprintError extends Error {
  override readonly name = "TopoprintError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** For a list that the package walks before the core has seen it. @internal */
export function listOf<Item>(given: readonly Item[], name: string): readonly Item[] {
  if (Array.isArray(given)) return given;
  throw new TopoprintError("invalid_argument", `${name} must be an array`);
}
