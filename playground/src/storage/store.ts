// Documents in the browser's IndexedDB. Each has a small card, so that listing them reads no map.

import { checkedDoc } from "../model/checked.ts";
import type { Doc, Scene } from "../model/doc.ts";

const DATABASE = "leewave-playground";
const TABLES = ["cards", "docs"];
/** Of a stored document's form. */
const VERSION = 1;

export interface Card {
  id: string;
  /** The tab that wrote it. No other writes over it. */
  tab: string;
  scene: Scene;
  rows: number;
  cols: number;
  /** In milliseconds since 1970. */
  time: number;
  isEdited: boolean;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  readonly #database: IDBDatabase;

  private constructor(database: IDBDatabase) {
    this.#database = database;
    // A later release in another tab must not wait for this one to close.
    database.onversionchange = () => database.close();
  }

  static async open(): Promise<Store> {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => {
      for (const table of TABLES) request.result.createObjectStore(table, { keyPath: "id" });
    };
    return new Store(await resultOf(request));
  }

  /** The newest comes first. */
  async cards(): Promise<Card[]> {
    const cards: Card[] = await resultOf(this.#table("cards").getAll());
    return cards.sort((a, b) => b.time - a.time);
  }

  async read(id: string): Promise<Doc> {
    const record = await resultOf(this.#table("docs").get(id));
    if (!record) throw new Error("it has been deleted");
    if (record.version !== VERSION) throw new Error("a newer playground wrote it");
    return checkedDoc(record.doc);
  }

  write(card: Card, doc: Doc): Promise<void> {
    return this.#change((cards, docs) => {
      docs.put({ id: card.id, version: VERSION, doc });
      cards.put(card);
    });
  }

  delete(id: string): Promise<void> {
    return this.#change((...tables) => {
      for (const table of tables) table.delete(id);
    });
  }

  #table(name: string): IDBObjectStore {
    return this.#database.transaction(name).objectStore(name);
  }

  #change(act: (...tables: IDBObjectStore[]) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const transaction = this.#database.transaction(TABLES, "readwrite");
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error);
      act(...TABLES.map((table) => transaction.objectStore(table)));
      // The browser then finishes it even if the page is gone a moment later.
      transaction.commit();
    });
  }
}
