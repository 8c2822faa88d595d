import { mealTimes } from "../films/shark.ts";
import type { SharkAnswer } from "../model/answer.ts";
import { type Doc, indexOf, SHARK } from "../model/doc.ts";
import { newWork } from "../model/history.ts";
import { isInline, mapText } from "../model/snippets.ts";
import type { App } from "../state/app.ts";
import { button, fields, folded, form, menu, numberField, section } from "../ui/controls.ts";
import { type Child, element } from "../ui/dom.ts";
import { errand, present } from "../ui/errands.ts";
import { seedInput, wholeInput } from "./shared.ts";

const MOST_ROWS = 300;
const RULES =
  "The shark eats smaller fish (green), passes its equals (yellow), and cannot pass bigger ones. " +
  "It goes for the nearest meal: of several the topmost, then the leftmost. " +
  "After as many meals as its size, it grows. When is its last meal?";

function mealRows({ player }: App, { map, fish }: Doc, answer: SharkAnswer): HTMLElement[] {
  const row = (tag: "th" | "td", cells: Child[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = answer.meals.slice(0, MOST_ROWS).map(({ cell, steps, time, size, ties }, at) => {
    const show = button(`${at + 1}`, () => player.seek(mealTimes(answer, at)[1]));
    Object.assign(show, { className: "quiet", ariaLabel: `Show meal ${at + 1}` });
    const facts = [
      cell,
      fish[indexOf(map, cell)],
      steps,
      time,
      size,
      ties.length > 1 ? ties.length : "–",
    ];
    return row("td", [show, ...facts.map(String)]);
  });
  const more = answer.meals.length - rows.length;
  const note = more > 0 ? [element("caption", {}, `The saved answer has ${more} more.`)] : [];
  return [...note, row("th", ["Meal", "Cell", "Fish", "Steps", "Time", "Size", "Ties"]), ...rows];
}

function randomForm(app: App): HTMLElement {
  const [rowsField, rows] = wholeInput("Rows", 7, 1);
  const [colsField, cols] = wholeInput("Columns", 10, 1);
  const [fishField, fish] = wholeInput("Fish", 24, 0);
  const [seedField, takeSeed] = seedInput(undefined);
  const generate = async (): Promise<void> => {
    const size = { rows: rows.valueAsNumber, cols: cols.valueAsNumber };
    const wish = { ...size, fish: fish.valueAsNumber, seed: takeSeed() };
    const { errands, doc } = app.session;
    present(app, { ...(await errands.run("randomBoard", wish)), startSize: doc.startSize });
  };
  return form(
    "New board",
    () => errand(app, generate),
    fields(rowsField, colsField, fishField),
    seedField,
  );
}

function typedForm(app: App): HTMLElement {
  const { session } = app;
  const text = element("textarea", { rows: 9, spellcheck: false, ariaLabel: "The board as text" });
  let shown: Uint32Array | undefined;
  session.watch(() => {
    const { doc } = session;
    if (doc.scene !== "shark" || doc.fish === shown) return;
    shown = doc.fish;
    text.value = isInline(doc) ? mapText(doc) : "";
  });
  const read = async (): Promise<void> => {
    const bytes = new TextEncoder().encode(text.value);
    const { doc } = await session.errands.run("boardFile", bytes, { name: "The board" });
    // It exists nowhere else, so it is kept as a drawing is.
    session.open({ ...newWork({ ...doc, startSize: session.doc.startSize }), isEdited: true });
  };
  const help = element(
    "p",
    {},
    "0 is water, 9 the shark, and any other number a fish of that size.",
  );
  return form("Use this board", () => errand(app, read), help, text);
}

export function sharkPanel(app: App): HTMLElement[] {
  const { session, toolbox } = app;
  const table = element("table", { id: "meals" });
  let listed: SharkAnswer | undefined;
  session.watch(() => {
    const { doc, answer } = session.solved ?? {};
    if (!doc || answer instanceof Error || answer?.scene !== "shark" || answer === listed) return;
    listed = answer;
    table.replaceChildren(...mealRows(app, doc, answer));
  });
  const startSize = numberField(
    session,
    "Shark’s first size",
    { min: "1", max: `${2 ** 32 - 1}`, required: true },
    {
      get: () => session.doc.startSize,
      set: (size = 2) => session.edit({ ...session.doc, startSize: size }),
    },
  );
  const sizes = Array.from({ length: SHARK - 1 }, (_, at): [number, string] => [
    at + 1,
    `${at + 1}`,
  ]);
  const fishSize = menu(session, "Size of new fish", sizes, {
    get: () => toolbox.fishSize,
    set(size) {
      toolbox.fishSize = size;
    },
  });
  return [
    section("The puzzle", element("p", {}, RULES), fields(startSize, fishSize)),
    folded("A random board", randomForm(app)),
    folded("Type a board", typedForm(app)),
    // It stays shut until asked for, since it gives the answer away.
    folded("All meals", table),
  ];
}
