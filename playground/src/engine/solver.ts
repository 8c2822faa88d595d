// Keeps the answer up with the document. Of the questions that wait, only the newest is asked.

import type { GridData } from "leewave";
import type { Answer, Layers, Standing } from "../model/answer.ts";
import type { Doc } from "../model/doc.ts";
import { asked } from "../model/rules.ts";
import { Engine, Refusal, Stopped } from "./client.ts";

/** An outdated search is given this long, since a new worker takes time too. */
const PATIENCE_MS = 2000;

export interface Question {
  /** Of the work that the document is a state of. */
  id: string;
  doc: Doc;
  layers: Layers;
  standing?: Standing;
}

export interface Solved extends Pick<Question, "id" | "doc"> {
  answer: Answer | Error;
}

export class Solver {
  readonly engine = new Engine();
  readonly #deliver: (solved: Solved) => void;
  #next: Question | undefined;
  #isBusy = false;
  #sent: GridData | undefined;
  #impatience: number | undefined;

  constructor(deliver: (solved: Solved) => void) {
    this.#deliver = deliver;
  }

  get isBusy(): boolean {
    return this.#isBusy || this.#next !== undefined;
  }

  ask(question: Question): void {
    this.#next = question;
    if (!this.#isBusy) void this.#work();
    else {
      this.#impatience ??= setTimeout(() => this.engine.isReady && this.engine.stop(), PATIENCE_MS);
    }
  }

  async #work(): Promise<void> {
    if (!this.#next) return;
    const { id, doc, layers, standing } = this.#next;
    const { map, ...rest } = asked(doc);
    this.#next = undefined;
    this.#isBusy = true;
    const answer = await this.engine
      .run("solve", rest, layers, standing, map === this.#sent ? undefined : map)
      .catch((error: Error) => error);
    this.#sent = answer instanceof Error && !(answer instanceof Refusal) ? undefined : map;
    clearTimeout(this.#impatience);
    this.#impatience = undefined;
    this.#isBusy = false;
    const isOutdated = answer instanceof Stopped && this.#next !== undefined;
    void this.#work();
    if (!isOutdated) this.#deliver({ id, doc, answer });
  }
}
