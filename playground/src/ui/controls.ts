// Controls that follow the session. Each is built once, so it keeps the focus.

import type { Session } from "../state/session.ts";
import { type Child, element } from "./dom.ts";
import { type Icon, icon } from "./icons.ts";

/** How a control reads and writes its value. */
export interface Binding<T> {
  get(): T;
  set(value: T): void;
}

export function button(name: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", onclick }, name);
}

export function iconButton(symbol: Icon, name: string, onclick: () => void): HTMLButtonElement {
  const properties = { className: "quiet", title: name, ariaLabel: name, onclick };
  return element("button", properties, icon(symbol));
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return element("section", {}, element("h2", {}, title), ...children);
}

export function folded(title: string, ...children: Child[]): HTMLDetailsElement {
  return element("details", {}, element("summary", {}, title), element("section", {}, ...children));
}

export const chips = (...children: Child[]): HTMLElement =>
  element("div", { className: "chips" }, ...children);

export const fields = (...children: Child[]): HTMLElement =>
  element("div", { className: "fields" }, ...children);

export const labelled = (name: string, control: HTMLElement): HTMLElement =>
  element("label", {}, name, control);

export function shownIf<T extends HTMLElement>(session: Session, holds: () => boolean, node: T): T {
  session.watch(() => {
    node.hidden = !holds();
  });
  return node;
}

export function toggle(session: Session, name: string, value: Binding<boolean>): HTMLButtonElement {
  const made = button(name, () => value.set(!value.get()));
  session.watch(() => {
    made.ariaPressed = String(value.get());
  });
  return made;
}

/** A row of buttons of which one is pressed. */
export function choice<T>(
  session: Session,
  name: string,
  options: [T, string][],
  value: Binding<T>,
): HTMLElement {
  const buttons = options.map(([option, text]) =>
    toggle(session, text, {
      get: () => value.get() === option,
      set: (isNew) => isNew && value.set(option),
    }),
  );
  return element("div", { className: "choice", role: "group", ariaLabel: name }, ...buttons);
}

export function menu<T>(
  session: Session,
  name: string,
  options: [T, string][],
  value: Binding<T>,
): HTMLElement {
  const items = options.map(([, text]) => element("option", {}, text));
  const select = element("select", { ariaLabel: name }, ...items);
  select.onchange = () => value.set(options[select.selectedIndex][0]);
  session.watch(() => {
    select.selectedIndex = options.findIndex(([option]) => option === value.get());
  });
  return labelled(name, select);
}

export type Limits = Partial<
  Pick<HTMLInputElement, "min" | "max" | "step" | "placeholder" | "required">
>;

/** An empty field is `undefined`. The browser refuses what breaks the `limits`. */
export function numberField(
  session: Session,
  name: string,
  limits: Limits,
  value: Binding<number | undefined>,
): HTMLElement {
  const input = element("input", { type: "number", ...limits });
  input.onchange = () => {
    if (input.reportValidity()) value.set(input.value === "" ? undefined : input.valueAsNumber);
  };
  session.watch(() => {
    if (document.activeElement !== input) input.value = String(value.get() ?? "");
  });
  return labelled(name, input);
}

export function form(submit: string, act: () => void, ...children: HTMLElement[]): HTMLElement {
  const made = element(
    "form",
    {},
    ...children,
    element("button", { className: "primary" }, submit),
  );
  made.onsubmit = (event) => {
    event.preventDefault();
    act();
  };
  return made;
}
