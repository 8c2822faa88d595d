import { type ErrorKind, LeewaveError } from "./errors.js";

/** The compiled half makes its exceptions with this. */
export function refusal(kind: ErrorKind | "range", message: string, options: string[]): Error {
  return kind === "range" ? new RangeError(message) : new LeewaveError(kind, message, ...options);
}
