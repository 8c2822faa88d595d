export type ErrorCode = "invalid" | "stale" | "overflow" | "memory";
export type ErrorKind = ErrorCode | "size" | "io";

/** Every refusal but a wrong type (`TypeError`) and a number or cell out of range (`RangeError`). */
export class LeewaveError extends Error {
  override name = "LeewaveError";
  readonly kind: ErrorKind;
  /** The kind, with `size` and `io` counted as `invalid`. */
  readonly code: ErrorCode;
  /** The options that the message names, such as `diagonalCost`. */
  readonly options: readonly string[];
  /** The first of them, which is at fault. */
  readonly option: string | undefined;

  constructor(kind: ErrorKind, message: string, ...options: string[]) {
    super(message);
    this.kind = kind;
    this.code = kind === "size" || kind === "io" ? "invalid" : kind;
    this.options = options;
    this.option = options[0];
  }
}
