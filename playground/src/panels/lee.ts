import { asked } from "../model/rules.ts";
import type { App } from "../state/app.ts";
import { fields, form, section } from "../ui/controls.ts";
import { element } from "../ui/dom.ts";
import { errand, present } from "../ui/errands.ts";
import { cellsChoice, cornersMenu, movesChoice, seedInput, wholeInput } from "./shared.ts";

const METHOD = [
  "Write -1 for walls, 0 for floor, 1 at the start and -2 at the finish.",
  "Write 2 in every 0 beside the 1, then 3 in every 0 beside a 2, and so on.",
  "Stop after the ring that reaches the finish.",
  "From the finish, step to a label that is one less, until you reach 1.",
];

export function leePanel(app: App): HTMLElement[] {
  const { session } = app;
  const [rowsField, rows] = wholeInput("Rows", 8, 1);
  const [colsField, cols] = wholeInput("Columns", 12, 1);
  const [wallsField, walls] = wholeInput("Walls", 25, 0);
  const [seedField, takeSeed] = seedInput(7);
  const solvable = element("input", { type: "checkbox", checked: true });
  const generate = async (): Promise<void> => {
    const { rules, map, lastHex } = session.doc;
    const { moves, corners } = asked(session.doc).rules;
    const doc = await session.errands.run("randomField", {
      rows: rows.valueAsNumber,
      cols: cols.valueAsNumber,
      walls: walls.valueAsNumber,
      seed: takeSeed(),
      solvable: solvable.checked,
      hex: map.hex,
      moves,
      corners,
    });
    present(app, { ...doc, rules, lastHex });
  };
  const inputs = [
    fields(rowsField, colsField, wallsField),
    seedField,
    element("label", {}, solvable, "Make sure that there is a path"),
  ];
  return [
    section("The method", element("ol", {}, ...METHOD.map((step) => element("li", {}, step)))),
    section(
      "A random field",
      form("New field", () => errand(app, generate), ...inputs),
    ),
    section("Rules", cellsChoice(session), movesChoice(session), cornersMenu(session)),
  ];
}
