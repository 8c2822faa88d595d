// What one tab remembers across a reload: who it is, and which work it shows.

import type { Scene } from "../model/doc.ts";
import { newId } from "../model/history.ts";

const KEY = "leewave-tab-1";

interface Memory {
  id: string;
  scene?: Scene;
  /** The card of each scene's work. */
  cards: Partial<Record<Scene, string>>;
  isOpen: boolean;
}

function recall(): Memory {
  try {
    const memory: Memory | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    // A duplicated tab inherits the memory of one that is still open, and needs its own id.
    if (memory?.cards) return memory.isOpen ? { ...memory, id: newId() } : memory;
  } catch {
    // Without a memory, a reload is as a new tab.
  }
  return { id: newId(), cards: {}, isOpen: true };
}

let memory = recall();

export const tab = (): Readonly<Memory> => memory;

export function remember(change: Partial<Memory>): void {
  memory = { ...memory, ...change };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

remember({ isOpen: true });
addEventListener("pageshow", () => remember({ isOpen: true }));
addEventListener("pagehide", () => remember({ isOpen: false }));
