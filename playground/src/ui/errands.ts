// Work that the user asks for once, and may stop.

import { Stopped } from "../engine/client.ts";
import type { Example } from "../engine/examples.ts";
import type { Doc } from "../model/doc.ts";
import { newWork } from "../model/history.ts";
import type { App } from "../state/app.ts";
import { dismiss, notice, type Offer, sentence } from "./notices.ts";

/** Quicker work is not announced. */
export const SLOW_MS = 1200;

/** A failure becomes a message, with the buttons that `cures` gives. */
export async function errand(
  { session }: App,
  work: () => Promise<void>,
  cures: (error: unknown) => Promise<Offer[]> = async () => [],
): Promise<void> {
  dismiss("errand");
  let waiting: HTMLElement | undefined;
  const timer = setTimeout(() => {
    waiting = notice("work", "status", "Working…", [["Stop", () => session.errands.stop()]]);
  }, SLOW_MS);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Stopped)) notice("errand", "alert", sentence(error), await cures(error));
  } finally {
    clearTimeout(timer);
    waiting?.remove();
  }
}

/** Shows a whole new document. The scene's old one stays stored, and Undo brings it back. */
export function present({ session }: App, doc: Doc): void {
  session.open(newWork(doc));
}

export function isTall(): boolean {
  return innerHeight > innerWidth;
}

export function loadExample(app: App, name: Example, change: Partial<Doc> = {}): Promise<void> {
  return errand(app, async () => {
    present(app, { ...(await app.session.errands.run("example", name, isTall())), ...change });
  });
}
