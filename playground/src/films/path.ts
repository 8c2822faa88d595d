// The costs spread from the start, and the path is traced back from the goal.

import type { Layers, PathAnswer } from "../model/answer.ts";
import type { Doc } from "../model/doc.ts";
import { Geometry } from "../model/geometry.ts";
import { asked, CORNERS } from "../model/rules.ts";
import { type Film, type Frame, figure, microseconds, pointsOf, REASONS, tally } from "./film.ts";

const MOST_WAVE_STEPS = 240;
const MOST_TRACE_STEPS = 80;

const HINTS: Partial<Record<string, string>> = {
  any: "The line is the shortest at any angle. The wave is that of 8-way moves.",
  continuous: "The wave spreads in every direction. Its costs are approximate.",
};

function whyNoPath({ reason, unfit = [false, false], hasGap }: PathAnswer): string | undefined {
  const ends = ["the start", "the goal"].filter((_, at) => unfit[at]).join(" or ");
  if (ends) return `The walker does not fit on ${ends}, so near a wall or the edge.`;
  if (hasGap) return `The only way is a diagonal gap. To take it, choose “${CORNERS.always}”.`;
  return reason ? REASONS[reason] : undefined;
}

export function pathFilm(doc: Doc, answer: PathAnswer, layers: Layers): Film {
  const { route, reason, field, flow, all, notes } = answer;
  const points = pointsOf(route, new Geometry(doc.map));
  const isStraight = Boolean(route?.points);
  const atGoal = route && !reason ? field?.costs[route.cells[route.steps]] : undefined;
  const reach = atGoal !== undefined && atGoal < Infinity ? atGoal : (field?.max ?? 0);
  const stride = Math.max(1, reach / MOST_WAVE_STEPS);
  const spreading = Math.ceil(reach / stride);
  const tracing = Math.min(route?.steps ?? 0, MOST_TRACE_STEPS);
  const length = spreading + tracing;
  const { moves, turnCost, smooth } = asked(doc).rules;
  // The wave knows no turns and no lines, so its labels would differ from the path's cost.
  const hasLabels = layers.labels && moves !== "any" && !turnCost && !smooth;
  const hint = HINTS[`${moves}`] ?? "Drag either end, draw a wall, or play the wave.";
  const why = whyNoPath(answer);
  const during = (sentence: string): string => (why ? `${sentence} ${why}` : sentence);
  const ending = [why ?? [], notes].flat().join(" ") || hint;

  function frame(time: number): Frame {
    const isOver = time >= length;
    const shown: Frame = { caption: ending, flow };
    if (field) {
      const { costs, max } = field;
      const upTo = isOver && layers.heat ? max : Math.min(reach, time * stride);
      const crest = time < spreading ? Math.max(1, reach / 60) : 0;
      shown.wave = { costs, upTo, span: layers.heat ? max : reach, crest };
      if (hasLabels) shown.label = (cell) => (costs[cell] <= upTo ? brief(costs[cell]) : "");
      if (time < spreading) {
        const sentence = `The wave has reached every cell up to cost ${figure(upTo, 0)}.`;
        return { ...shown, caption: during(sentence) };
      }
    }
    const left = tracing > 0 ? 1 - (time - spreading) / tracing : 0;
    shown.line = { points, from: left * (points.length - 1), isStraight };
    if (isOver) return { ...shown, shade: all };
    return { ...shown, caption: during("The backtrace runs downhill to the start.") };
  }

  const facts: Film["facts"] = [[microseconds(answer.micros), "search"]];
  if (route && !isStraight) facts.unshift(tally(route.steps, "step"), tally(route.turns, "turn"));
  if (route && isStraight) facts.unshift(tally(points.length - 1, "line"));
  return { headline: headlineOf(answer), facts, length, pace: Math.max(6, length / 5), frame };
}

function headlineOf({ route, reason }: PathAnswer): string {
  if (!route) return "No path";
  const about = route.approximate ? "about " : "";
  return `${reason ? "Partway, cost" : "Cost"} ${about}${figure(route.cost)}`;
}

function brief(cost: number): string {
  return String(Number(cost.toFixed(cost < 100 ? 1 : 0)));
}
