// Lee's wave, step by step, with the numbers and sentences of `leewave lee --explain`.

import type { LeeAnswer } from "../model/answer.ts";
import { cellOf, type Doc } from "../model/doc.ts";
import { isShownEnd } from "../model/ends.ts";
import { Geometry } from "../model/geometry.ts";
import { counted, type Film, type Frame, figure, pointsOf, REASONS, tally } from "./film.ts";

export function leeFilm(doc: Doc, { labels, route, reason }: LeeAnswer): Film {
  const { map } = doc;
  const points = pointsOf(route, new Geometry(map));
  const ringSizes: number[] = [];
  for (const label of labels) if (label > 0) ringSizes[label - 1] = (ringSizes[label - 1] ?? 0) + 1;
  const costs = new Float32Array(labels).map((label) => (label > 0 ? label - 1 : Infinity));
  const rings = Math.max(0, ringSizes.length - 1);
  const steps = route?.steps ?? 0;
  const length = rings + steps + 1;

  function caption(step: number): string {
    if (step === 0) return "Before the wave: -1 border and walls, 0 floor, 1 start, -2 finish.";
    if (step <= rings) {
      const finish = route && step === rings ? ", and so does the finish" : "";
      const cells = counted(ringSizes[step], "cell");
      return `Ring ${step}: each 0 beside a label ${step} becomes ${step + 1}${finish} (${cells}).`;
    }
    if (!route) return `The next ring labels nothing. ${REASONS[reason ?? "disconnected"]}`;
    if (step === length)
      return "Label 1 is the start. Read backwards, these cells are a shortest path.";
    const label = length - step + 1;
    const [here, next] = [1, 2].map((back) => cellOf(map, route.cells[label - back]));
    return `At ${here} the label is ${label}: look for ${label - 1}, found at ${next}.`;
  }

  function frame(time: number): Frame {
    const step = Math.floor(time);
    const upTo = Math.min(step, rings);
    const label = (cell: number): string => {
      if (labels[cell] < 0 || costs[cell] <= upTo) return String(labels[cell]);
      return isShownEnd(doc, cell, ["goals"]) ? "-2" : "0";
    };
    const wave = { costs, upTo, span: rings, crest: step <= rings ? 1 : 0 };
    const line = step > rings ? { points, from: Math.max(0, steps + rings - step) } : undefined;
    const shown = { caption: caption(step), wave, label, line, border: true };
    if (step > rings) return shown;
    return { ...shown, headline: step > 0 ? `Ring ${step}` : "How many steps?", facts: [] };
  }

  const labelled = ringSizes.reduce((sum, size) => sum + size, 0);
  const facts: Film["facts"] = [tally(rings, "ring"), [figure(labelled), "cells labelled"]];
  const headline = route ? counted(steps, "step") : "No path";
  return { headline, facts, length, pace: Math.max(2, length / 20), frame };
}
