// One scene's work, with undo and redo.

import type { Doc } from "./doc.ts";

const MOST_STEPS = 200;
const MOST_BYTES = 2 ** 28;

/** A document as it now stands. Edits keep the id, and each map that is opened gets a new one. */
export interface Work {
  id: string;
  doc: Doc;
  isEdited: boolean;
}

/** `crypto.randomUUID` is closed to pages that are not served securely. */
export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function newWork(doc: Doc): Work {
  return { id: newId(), doc, isEdited: false };
}

export class History {
  readonly #past: Work[] = [];
  #future: Work[] = [];
  #work: Work;
  #gesture: object | undefined;

  constructor(work: Work) {
    this.#work = work;
  }

  get work(): Work {
    return this.#work;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Changes in a row with the same `gesture`, such as those of a stroke, are undone together. */
  push(work: Work, gesture?: object): void {
    if (!gesture || gesture !== this.#gesture) this.#past.push(this.#work);
    this.#gesture = gesture;
    this.#work = work;
    this.#future = [];
    let bytes = this.#past.reduce((sum, old) => sum + weight(old), 0);
    while (this.#past.length > MOST_STEPS || (bytes > MOST_BYTES && this.#past.length > 1)) {
      bytes -= weight(this.#past.shift() as Work);
    }
  }

  /** Takes back what a gesture has done so far, as if it had never begun. */
  abandon(gesture: object): void {
    if (gesture === this.#gesture) this.#shift(this.#past, []);
  }

  undo(): void {
    this.#shift(this.#past, this.#future);
  }

  redo(): void {
    this.#shift(this.#future, this.#past);
  }

  #shift(from: Work[], to: Work[]): void {
    const work = from.pop();
    if (!work) return;
    to.push(this.#work);
    this.#work = work;
    this.#gesture = undefined;
  }
}

function weight({ doc: { map, fish } }: Work): number {
  return map.walls.byteLength + (map.cost?.byteLength ?? 0) + fish.byteLength;
}
