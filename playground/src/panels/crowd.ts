import { type Doc, MOST_AGENTS } from "../model/doc.ts";
import type { App } from "../state/app.ts";
import { button, chips, choice, numberField, section, shownIf } from "../ui/controls.ts";
import { element, setText } from "../ui/dom.ts";
import { loadExample } from "../ui/errands.ts";
import { cellsChoice, movesChoice } from "./shared.ts";

const ABOUT: Record<Doc["aim"], string> = {
  exits:
    "One field guides everybody to the nearest exit, and no two ever share a cell. Drag the exits, or draw walls while they walk.",
  own: "Each agent has a random goal, and one plan takes them all there without a collision. Their colours show where they are bound. A new wall makes them plan again.",
  given:
    "The starts and goals are the file’s, and one plan takes everybody there without a collision.",
};

export function crowdPanel(app: App): HTMLElement[] {
  const { session } = app;
  const aims: [Doc["aim"], string][] = [
    ["exits", "To the exits"],
    ["own", "Each its own"],
  ];
  const set = (aim: Doc["aim"]): void => {
    const { doc } = session;
    const goals = doc.aim === "given" ? doc.goals.slice(0, 2) : doc.goals;
    session.edit({ ...doc, aim, starts: [], goals });
  };
  const about = element("p");
  session.watch(() => setText(about, ABOUT[session.doc.aim]));
  const count = numberField(
    session,
    "Agents",
    { min: "1", max: `${MOST_AGENTS}`, required: true },
    {
      get: () => session.doc.agents,
      set: (agents = 1) => session.edit({ ...session.doc, agents }),
    },
  );
  const maps = chips(
    button("Hall", () => loadExample(app, "hall")),
    button("Reefs", () => loadExample(app, "reefs", { scene: "crowd", starts: [], rules: {} })),
    button("Hive", () => loadExample(app, "hexagons", { scene: "crowd", starts: [], agents: 150 })),
  );
  const drop = "Or drop in a map, with a MovingAI scenario or a CSV file of starts and goals.";
  return [
    section(
      "Goals",
      choice(session, "Goals", aims, { get: () => session.doc.aim, set }),
      about,
      shownIf(session, () => session.doc.aim !== "given", count),
    ),
    section("Maps", maps, element("p", {}, drop)),
    section("Rules", cellsChoice(session), movesChoice(session)),
  ];
}
