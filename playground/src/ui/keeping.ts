// Storing the work as it changes, and the list of what was stored earlier.

import type { App } from "../state/app.ts";
import type { Card } from "../storage/store.ts";
import { remember, tab } from "../storage/tab.ts";
import { button, folded, iconButton } from "./controls.ts";
import { element } from "./dom.ts";
import { errand } from "./errands.ts";
import { dismiss, notice } from "./notices.ts";
import { saveQuestion } from "./sharing.ts";

function warn(app: App, error: Error | null): void {
  const why = error?.name === "QuotaExceededError" ? "is full" : "is closed to this page";
  const text = `The browser’s storage ${why}, so your drawing is not kept. Save it as a file.`;
  notice("storage", "alert", text, [["Save it", () => errand(app, () => saveQuestion(app))]]);
}

/** Calls `stored` after each write. */
function keepStoring(app: App, stored: () => void): void {
  const { session, keeper } = app;
  /** The work that the user was last warned about, since once is enough. */
  let warned: string | undefined;
  async function store(): Promise<void> {
    const { work } = session;
    if (tab().scene !== work.doc.scene) remember({ scene: work.doc.scene });
    if (keeper.has(work)) return;
    try {
      await keeper.keep(work);
      warned = undefined;
      if (!keeper.isBehind) dismiss("storage");
      stored();
    } catch (error) {
      if (!work.isEdited || warned === work.id) return;
      warned = work.id;
      warn(app, error as Error | null);
    }
  }
  // A stroke is stored when it ends, or when the page is left in the middle of it.
  session.watch(() => session.isDragging || store());
  document.addEventListener("visibilitychange", store);
  addEventListener("beforeunload", (event) => {
    void store();
    if (keeper.isBehind) event.preventDefault();
  });
}

function cardRow(app: App, card: Card, deleted: () => void): HTMLElement {
  const { session, keeper } = app;
  const when = new Date(card.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const name = `${card.rows}×${card.cols}, ${when}`;
  const open = button(name, () => errand(app, async () => session.open(await keeper.read(card))));
  const remove = iconButton("close", `Delete ${name}`, () => {
    notice("errand", "status", `Delete the work of ${when}? That cannot be undone.`, [
      ["Delete it", () => keeper.delete(card.id).then(deleted)],
    ]);
  });
  return element("li", {}, open, remove);
}

/** Starts the storing, and gives the list of this scene's other work. */
export function mountKeeping(app: App): HTMLElement {
  const { session, keeper } = app;
  const list = element("ul", { id: "earlier" });
  const help = element("p", {}, "What you drew before, or in another tab. This browser keeps it.");
  const made = Object.assign(folded("Earlier work", help, list), { hidden: true });
  let listed = "";
  async function refresh(): Promise<void> {
    const all = await keeper.cards();
    const { scene } = session.doc;
    const cards = all.filter(
      (card) => card.isEdited && card.scene === scene && card.id !== tab().cards[scene],
    );
    made.hidden = cards.length === 0;
    // Rows that are built again would lose the focus.
    if (listed === JSON.stringify(cards)) return;
    listed = JSON.stringify(cards);
    list.replaceChildren(...cards.map((card) => cardRow(app, card, refresh)));
  }
  keepStoring(app, refresh);
  session.watchWork(refresh);
  addEventListener("focus", refresh);
  void refresh();
  return made;
}
