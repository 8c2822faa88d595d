// Messages beside the map. Each topic shows its latest one.

import { button, chips, iconButton } from "./controls.ts";
import { byId, element } from "./dom.ts";

const BRIEF_MS = 3000;

type Topic = "errand" | "answer" | "work" | "storage";
export type Offer = [name: string, take: () => void];

const shown = new Map<Topic, HTMLElement>();

export function dismiss(topic: Topic): void {
  shown.get(topic)?.remove();
}

export function notice(
  topic: Topic,
  role: "alert" | "status",
  text: string,
  offers: Offer[] = [],
): HTMLElement {
  dismiss(topic);
  // The readers quote the line at fault below their message, with a caret under the place.
  const [first, ...quoted] = text.split("\n");
  const body = element("div", {}, element("p", {}, first));
  if (quoted.length > 0) body.append(element("p", { className: "verbatim" }, quoted.join("\n")));
  const take = (act: () => void) => (): void => {
    dismiss(topic);
    act();
  };
  body.append(chips(...offers.map(([name, act]) => button(name, take(act)))));
  const close = iconButton("close", "Dismiss", () => dismiss(topic));
  const made = element("div", { className: "notice", role }, body, close);
  shown.set(topic, made);
  byId("notices").append(made);
  // On a phone, the control that caused it may be a screen below.
  made.scrollIntoView({ block: "nearest" });
  return made;
}

/** A remark that goes by itself. */
export function mention(text: string): void {
  // It floats over the header, so that the map does not make room for it and jump back.
  const made = element("p", { id: "remark", className: "notice", role: "status" }, text);
  byId("remark")?.remove();
  document.body.append(made);
  setTimeout(() => made.remove(), BRIEF_MS);
}

/** The engine's messages are clauses. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}
