// Checks of callers' values. WebAssembly would turn a wrong one into 0 or NaN without a word.

/** The most that a whole number may be, unless a check says otherwise. */
const MOST_WHOLE = 2 ** 31 - 1;

/** Unlike `instanceof`, it knows the objects of other realms, such as a frame or Jest's sandbox. */
export function is<Name extends "Map" | "ArrayBuffer" | "Uint8Array" | "Float64Array">(
  value: unknown,
  name: Name,
): value is InstanceType<(typeof globalThis)[Name]> {
  return (value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag] === name;
}

/** A value as a message shows it. */
export function shown(value: unknown, depth = 0): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (Array.isArray(value)) {
    if (value.length > 4 || depth > 1) return `a list of ${value.length}`;
    return `[${value.map((item) => shown(item, depth + 1)).join(", ")}]`;
  }
  if (is(value, "Map")) return "a Map";
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${shown(value)}`);
}

export function number(name: string, value: unknown): number {
  if (typeof value !== "number") throw wrongType(name, "a number", value);
  return value;
}

export function atLeastZero(name: string, value: unknown): number {
  const checked = number(name, value);
  if (!(checked >= 0)) throw new RangeError(`${name} must be 0 or more, not ${checked}`);
  return checked;
}

export function whole(name: string, value: unknown, least = 0, most = MOST_WHOLE): number {
  if (typeof value !== "number" || !Number.isInteger(value)) {
    throw wrongType(name, "a whole number", value);
  }
  if (value < least || value > most) {
    throw new RangeError(`${name} must be from ${least} to ${most}, not ${value}`);
  }
  return value;
}

export function boolean(name: string, value: unknown): boolean {
  if (typeof value !== "boolean") throw wrongType(name, "true or false", value);
  return value;
}

/** A name, such as `knight` or 8. */
export function word(name: string, value: unknown): string {
  if (typeof value !== "string" && typeof value !== "number") {
    throw wrongType(name, "a string", value);
  }
  return String(value);
}

/** A kind of ground, by its number or its character. As in a map that is read, a digit is itself. */
export function kind(name: string, value: unknown): number {
  if (typeof value !== "string") return whole(name, value, 0, 255);
  if (/^\d+$/.test(value)) return kind(name, Number(value));
  if (value.length !== 1) throw wrongType(name, "a number from 0 to 255, or a character", value);
  return kind(`the code of ${name}`, value.charCodeAt(0));
}

export function seed(value: unknown): bigint {
  if (typeof value !== "bigint") return BigInt(whole("seed", value, 0, Number.MAX_SAFE_INTEGER));
  if (BigInt.asUintN(64, value) !== value) {
    throw new RangeError(`seed must be from 0 to 2^64 - 1, not ${value}`);
  }
  return value;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

export function list(name: string, value: unknown): ArrayLike<unknown> {
  if (!isList(value)) throw wrongType(name, "a list", value);
  return value;
}

export function bytes(name: string, value: unknown, wanted = "a Uint8Array"): Uint8Array {
  if (is(value, "ArrayBuffer")) return new Uint8Array(value);
  if (!is(value, "Uint8Array")) throw wrongType(name, wanted, value);
  return value;
}

export function record<T>(name: string, value: T): T {
  if (typeof value !== "object" || value === null || isList(value) || is(value, "Map")) {
    throw wrongType(name, "an object", value);
  }
  return value;
}

export function unknownOption(name: string, known: readonly string[]): TypeError {
  return new TypeError(`there is no option ${shown(name)} here; use ${known.join(", ")}`);
}

/** An object with no other keys than `known`, so that a misspelt one is not ignored. */
export function options<T extends object>(value: T, known: readonly (keyof T & string)[]): T {
  for (const name in record("the options", value)) {
    if (!known.includes(name)) throw unknownOption(name, known);
  }
  return value;
}

/** `check` of a value that may be left out. */
export function optional<T>(
  name: string,
  value: unknown,
  check: (name: string, value: unknown) => T,
): T | undefined {
  return value === undefined ? undefined : check(name, value);
}
