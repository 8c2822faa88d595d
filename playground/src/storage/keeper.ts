// Keeps each scene's work in the store. Edited work is only ever replaced by its own next edit.

import { allRows, SCENES, type Scene } from "../model/doc.ts";
import { newId, type Work } from "../model/history.ts";
import { type Card, Store } from "./store.ts";
import { remember, tab } from "./tab.ts";

/** Unedited maps are kept only so that their tabs can reload, and closed tabs leave them behind. */
const MOST_UNEDITED = 24;

export interface Restored {
  /** For each scene this tab's own, or else the newest that was edited. The one to show is last. */
  works: Work[];
  /** Whether that one is what the tab showed before a reload. */
  isResumed: boolean;
  /** Why stored work is not among them. */
  faults: Error[];
}

export class Keeper {
  readonly #store: Store | undefined;
  /** What the store was last given, or gave. */
  readonly #kept = new Map<Scene, Work>();
  /** The cards of other tabs' work, which needs no copy until it is edited here. */
  readonly #borrowed = new WeakMap<Work, string>();
  /** By id, the edited work whose write is under way or has failed. */
  readonly #unsafe = new Map<string, Work>();

  private constructor(store: Store | undefined) {
    this.#store = store;
  }

  /** If the browser refuses its storage, so does every `keep`. */
  static async open(): Promise<Keeper> {
    return new Keeper(await Store.open().catch(() => undefined));
  }

  /** Whether closing the page now would lose an edit. */
  get isBehind(): boolean {
    return this.#unsafe.size > 0;
  }

  async cards(): Promise<Card[]> {
    return (await this.#store?.cards().catch(() => undefined)) ?? [];
  }

  async restore(): Promise<Restored> {
    const cards = await this.cards();
    const own = cards.filter((card) => card.id === tab().cards[card.scene]);
    const choices = [...own, ...cards.filter((card) => card.isEdited)];
    const shown = tab().scene ?? choices[0]?.scene;
    const restored: Restored = { works: [], isResumed: false, faults: [] };
    for (const scene of SCENES.toSorted((a, b) => Number(a === shown) - Number(b === shown))) {
      const card = choices.find((each) => each.scene === scene);
      if (!card) continue;
      try {
        const work = await this.read(card);
        restored.works.push(work);
        restored.isResumed = scene === shown && own.includes(card);
        this.#note(work, card.id);
      } catch (fault) {
        restored.faults.push(fault as Error);
      }
    }
    const unedited = cards.filter((card) => !card.isEdited && !own.includes(card));
    for (const card of unedited.slice(MOST_UNEDITED)) void this.delete(card.id);
    return restored;
  }

  /** Another tab's work gets a new id, so that edits here leave it as it is. */
  async read(card: Card): Promise<Work> {
    try {
      const doc = await (this.#store as Store).read(card.id);
      const isOwn = card.tab === tab().id;
      const work = { id: isOwn ? card.id : newId(), doc, isEdited: card.isEdited };
      if (!isOwn) this.#borrowed.set(work, card.id);
      return work;
    } catch (cause) {
      const when = new Date(card.time).toLocaleString();
      throw new Error(`The work of ${when} cannot be opened: ${(cause as Error).message}.`, {
        cause,
      });
    }
  }

  has(work: Work): boolean {
    return this.#kept.get(work.doc.scene) === work;
  }

  /** The write has begun when this returns. */
  async keep(work: Work): Promise<void> {
    const { id, doc, isEdited } = work;
    const { scene, map } = doc;
    const before = this.#kept.get(scene);
    if (before && before.id !== id && !before.isEdited) void this.delete(before.id);
    // Undo may lead back to it from a copy that is stored, which must then follow.
    const lender = before?.id === id ? undefined : this.#borrowed.get(work);
    this.#note(work, lender ?? id);
    if (lender) return;
    if (isEdited) this.#unsafe.set(id, work);
    else this.#unsafe.delete(id);
    try {
      if (!this.#store) throw new Error("storage is refused");
      const size = { rows: allRows(map), cols: map.cols };
      await this.#store.write(
        { id, tab: tab().id, scene, ...size, time: Date.now(), isEdited },
        doc,
      );
      this.release(work);
    } catch (error) {
      // The address may hold more than the store does, so a reload must ask that first.
      if (this.has(work)) this.#note(work, undefined);
      throw error;
    }
  }

  /** Takes it that this work is safe, as it is once the user has saved it. */
  release(work: Work): void {
    if (this.#unsafe.get(work.id) === work) this.#unsafe.delete(work.id);
  }

  /** A record that stays is only clutter, so a failure is not reported. */
  async delete(id: string): Promise<void> {
    await this.#store?.delete(id).catch(() => undefined);
  }

  #note(work: Work, cardId: string | undefined): void {
    this.#kept.set(work.doc.scene, work);
    remember({ cards: { ...tab().cards, [work.doc.scene]: cardId } });
  }
}
