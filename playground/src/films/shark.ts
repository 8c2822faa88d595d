// Each meal in four parts: the rings spread, a fish is chosen, the shark swims to it, and eats.

import type { SharkAnswer } from "../model/answer.ts";
import { type Doc, indexOf, SHARK } from "../model/doc.ts";
import { between, Geometry } from "../model/geometry.ts";
import { type Fact, type Film, type Frame, figure, tally } from "./film.ts";

/** The steps for which the choice is held, and the meal. */
const CHOOSING = 2;
const EATING = 2;

/** When a meal begins, and when its fish is chosen. */
export function mealTimes({ meals }: SharkAnswer, at: number): [begins: number, chosen: number] {
  const { time, steps } = meals[at];
  const begins = 2 * (time - steps) + (CHOOSING + EATING) * at;
  return [begins, begins + steps];
}

export function sharkFilm({ map, fish, startSize }: Doc, answer: SharkAnswer): Film {
  const { meals, waves } = answer;
  const geometry = new Geometry(map);
  const home = fish.indexOf(SHARK);
  const eatenBy = new Map(meals.map((meal, at) => [indexOf(map, meal.cell), at]));
  const length = 2 * answer.time + (CHOOSING + EATING) * meals.length;
  const fishAfter = (eaten: number) => (cell: number) =>
    cell === home || (eatenBy.get(cell) ?? Infinity) < eaten ? 0 : fish[cell];
  const sizeAfter = (eaten: number): number => meals[eaten - 1]?.size ?? startSize;

  function score(eaten: number, clock: number): Fact[] {
    const size = sizeAfter(eaten);
    const grownAt = size === startSize ? 0 : meals.findIndex((meal) => meal.size === size) + 1;
    const [count, noun] = tally(size - (eaten - grownAt), "meal");
    return [[`Size ${figure(size)}`, ""], [count, `${noun} to grow`], tally(clock, "second")];
  }

  function mealFrame(at: number, time: number): Frame {
    const { cell, steps, way, ties } = meals[at];
    const [begins, chosen] = mealTimes(answer, at);
    const size = sizeAfter(at);
    const points = way.map((each) => geometry.centre(indexOf(map, each)));
    const sea = { fishAt: fishAfter(at), shark: points[0], size, ties: [] };
    const upTo = Math.min(steps, Math.floor(time - begins));
    const costs = waves[at];
    const wave = costs && { costs, upTo, span: steps + 2, crest: 0 };
    const label = (each: number): string =>
      costs?.[each] > 0 && costs[each] <= upTo && !sea.fishAt(each) ? String(costs[each]) : "";
    const setOut = meals[at].time - steps;
    const facts = score(at, setOut);
    if (time < chosen) {
      const doing = upTo > 0 ? `Ring ${upTo} holds no` : "A wave will look for the nearest";
      return { caption: `${doing} fish smaller than ${size}.`, facts, sea, wave, label };
    }
    if (time < chosen + CHOOSING) {
      const caption =
        ties.length > 1
          ? `${ties.length} fish tie in ring ${steps}. The topmost, then leftmost, is at ${cell}.`
          : `Ring ${steps} holds one edible fish, at ${cell}.`;
      const tied = ties.map((each) => indexOf(map, each));
      return { caption, facts, sea: { ...sea, ties: tied }, wave, label };
    }
    const swum = time - chosen - CHOOSING;
    if (swum < steps) {
      const whole = Math.floor(swum);
      return {
        caption: `The shark swims to ${cell}.`,
        facts: score(at, setOut + whole),
        sea: { ...sea, shark: between(points[whole], points[whole + 1], swum - whole) },
        line: { points, from: swum },
      };
    }
    const grown = sizeAfter(at + 1);
    const growth = grown > size ? `, and grows to size ${grown}` : "";
    return {
      caption: `The shark eats the fish at ${cell}${growth}.`,
      facts: score(at + 1, meals[at].time),
      sea: { fishAt: fishAfter(at + 1), shark: points[steps], size: grown, ties: [] },
    };
  }

  function frame(time: number): Frame {
    if (time < length) {
      const at = meals.findLastIndex((_, each) => mealTimes(answer, each)[0] <= time);
      return { ...mealFrame(at, time), headline: time > 0 ? `Meal ${at + 1}` : "How long?" };
    }
    const last = meals.at(-1);
    const shark = geometry.centre(last ? indexOf(map, last.cell) : home);
    const sea = { fishAt: fishAfter(meals.length), shark, size: answer.size, ties: [] };
    return { caption: `Nothing edible is left in reach. The answer is ${answer.time}.`, sea };
  }

  const facts: Fact[] = [tally(meals.length, "meal"), [figure(answer.size), "final size"]];
  return { headline: `Time ${answer.time}`, facts, length, pace: Math.max(3, length / 90), frame };
}
