// The answer in words, or why there is none.

import { Stopped } from "../engine/client.ts";
import type { Solved } from "../engine/solver.ts";
import type { App } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { byId, element, setText } from "./dom.ts";
import { SLOW_MS } from "./errands.ts";
import { dismiss, notice, type Offer, sentence } from "./notices.ts";

function cures(session: Session, error: Error): Offer[] {
  if (error instanceof Stopped) return [["Try again", () => session.refresh()]];
  const { doc } = session;
  const { rows, cols, layers, walls, cost, hex, wrap, edges } = doc.map;
  const offers: Offer[] = [];
  if (session.history.canUndo) offers.push(["Undo that", () => session.travel("undo")]);
  if (Object.keys(doc.rules).length > 0) {
    offers.push(["Reset the rules", () => session.edit({ ...doc, rules: {} })]);
  }
  if (cost || hex || wrap || edges.length > 0) {
    const map = { rows, cols, layers, walls, edges: [] };
    offers.push(["Keep only the walls", () => session.edit({ ...doc, map })]);
  }
  return offers;
}

export function mountReadout({ session, player }: App): void {
  let shown: Solved | undefined;
  let timer: number | undefined;
  let waiting: HTMLElement | undefined;
  session.watch(() => {
    const { solved, solver } = session;
    byId("readout").ariaBusy = String(solver.isBusy);
    if (solved !== shown || !solver.isBusy) {
      clearTimeout(timer);
      timer = undefined;
      waiting?.remove();
    }
    if (solver.isBusy) {
      timer ??= setTimeout(() => {
        waiting = notice("work", "status", "Searching…", [["Stop", () => solver.engine.stop()]]);
      }, SLOW_MS);
    }
    if (solved === shown) return;
    shown = solved;
    const error = solved?.answer instanceof Error ? solved.answer : undefined;
    if (error) notice("answer", "alert", sentence(error), cures(session, error));
    else dismiss("answer");
  });
  let listed = "";
  player.watch(() => {
    const { film, frame } = player;
    const headline = frame.headline ?? film?.headline ?? (session.solved ? "No answer" : "…");
    setText(byId("headline"), headline);
    const facts = frame.facts ?? film?.facts ?? [];
    if (listed === facts.join()) return;
    listed = facts.join();
    byId("facts").replaceChildren(
      ...facts.map(([value, name]) => element("span", {}, element("b", {}, value), ` ${name}`)),
    );
  });
}
