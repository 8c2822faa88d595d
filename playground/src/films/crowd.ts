// Agents glide from each moment's cells to the next's.

import { type CrowdAnswer, cellsAtStep, lastStep } from "../model/answer.ts";
import type { Doc } from "../model/doc.ts";
import { between, distance, Geometry } from "../model/geometry.ts";
import { type Agent, counted, type Film, type Frame, figure, microseconds, tally } from "./film.ts";

const FAILURES = {
  impossible: "No plan can bring every agent to its goal.",
  timeout: "No plan was found in time. Try fewer agents.",
};
/** In cells. Two that pass each other shrink, until this share of their distance is left. */
const RADIUS = 0.38;
const GAP = 0.1;

/** Neighbours come closer between two steps than they are at either. */
function squeeze(agents: Agent[]): void {
  const ROW = 2 ** 15;
  const squares = new Map<number, Agent[]>();
  for (const agent of agents) {
    const square = Math.floor(agent.at[1]) * ROW + Math.floor(agent.at[0]);
    for (const row of [-ROW, 0, ROW]) {
      for (const other of [-1, 0, 1].flatMap((col) => squares.get(square + row + col) ?? [])) {
        const most = (distance(agent.at, other.at) * (1 - GAP)) / 2;
        for (const each of [agent, other]) each.radius = Math.min(each.radius, most);
      }
    }
    squares.set(square, [...(squares.get(square) ?? []), agent]);
  }
}

export function crowdFilm({ map }: Doc, answer: CrowdAnswer): Film {
  const { moments, standing, goals, plan, field, isCut, micros } = answer;
  const geometry = new Geometry(map);
  const count = moments[0].length;
  const length = lastStep(answer);
  const stranded = new Set(answer.stranded);
  const wave = field && { costs: field.costs, upTo: field.max, span: field.max, crest: 0 };
  // Coloured by their goals, the agents sort themselves into a gradient.
  const hues = goals.map((goal) => geometry.centre(goal)[0] / geometry.size[0]);

  function caption(step: number): string {
    if (plan && plan.status !== "solved") return FAILURES[plan.status];
    const isDone = (cell: number, agent: number): boolean =>
      plan ? cell === goals[agent] && !stranded.has(agent) : cell < 0;
    const done = cellsAtStep(answer, step).filter(isDone).length;
    const state = plan ? "are on their goals" : "have left";
    const sentences = [`Step ${figure(step)}: ${done} of ${count} ${state}.`];
    if (stranded.size === 1) sentences.push("1 is shut in, and stays.");
    if (stranded.size > 1) sentences.push(`${stranded.size} are shut in, and stay.`);
    if (isCut && step === length) sentences.push("The page cuts so long a walk here.");
    return sentences.join(" ");
  }

  function frame(time: number): Frame {
    const step = Math.floor(time);
    const [now, next] = [cellsAtStep(answer, step), cellsAtStep(answer, step + 1)];
    const agents: Agent[] = [];
    now.forEach((cell, agent) => {
      if (cell < 0) return;
      const isLeaving = next[agent] < 0;
      const [from, to] = [geometry.centre(cell), geometry.centre(isLeaving ? cell : next[agent])];
      const at = distance(from, to) > 1.5 ? from : between(from, to, time - step);
      const radius = RADIUS * (isLeaving ? 1 - (time - step) : 1);
      agents.push({ at, radius, hue: hues[agent], isStranded: stranded.has(agent) });
    });
    if (time > step) squeeze(agents);
    return { caption: caption(step), agents, wave };
  }

  const facts: Film["facts"] = [
    isCut ? [`over ${figure(length)}`, "steps"] : tally(length, "step"),
  ];
  if (stranded.size > 0) facts.push([figure(stranded.size), "shut in"]);
  if (!plan) facts.push([microseconds(micros), "a step"]);
  else if (plan.sumOfCosts !== null) {
    // A plan for a part of the walk, or of the crowd, has no sum to compare with another's.
    if (!standing?.step && stranded.size === 0) {
      facts.push([figure(plan.sumOfCosts), "sum of costs"]);
    }
    facts.push([`${figure(micros / 1000, 0)} ms`, "to plan"]);
  }
  const headline = counted(count, "agent");
  const endsEmpty = length > 0 && cellsAtStep(answer, length).every((cell) => cell < 0);
  return { headline, facts, length, pace: Math.max(7, length / 60), loops: endsEmpty, frame };
}
