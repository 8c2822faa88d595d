// The page's state: each scene's work, the layers, and the latest answer.

import { Engine } from "../engine/client.ts";
import { type Solved, Solver } from "../engine/solver.ts";
import type { Layers, Standing } from "../model/answer.ts";
import { type Doc, type Scene, sameShape } from "../model/doc.ts";
import { History, type Work } from "../model/history.ts";

/** On a larger map, the layers wait for the end of a drag, so that the path keeps up. */
const MOST_LIVE_CELLS = 200_000;
const NO_LAYERS: Layers = { wave: false, heat: false, flow: false, all: false, labels: false };

export class Session {
  /** For files and new maps, which must not hold up the answers. */
  readonly errands = new Engine();
  readonly solver = new Solver((solved) => {
    this.#solved = solved;
    this.notify();
  });
  layers: Layers = { ...NO_LAYERS, wave: true, labels: true };
  readonly #histories = new Map<Scene, History>();
  readonly #watchers: (() => void)[] = [];
  #history!: History;
  #solved: Solved | undefined;
  #isDragging = false;
  /** Where a crowd is to go on from after an edit. Only the player knows the time. */
  standing: () => Standing | undefined = () => undefined;

  get work(): Work {
    return this.#history.work;
  }

  get doc(): Doc {
    return this.work.doc;
  }

  get history(): Pick<History, "canUndo" | "canRedo"> {
    return this.#history;
  }

  get isDragging(): boolean {
    return this.#isDragging;
  }

  /** It may be a few edits behind the document, but always fits its cells. */
  get solved(): Solved | undefined {
    const solved = this.#solved;
    return solved?.id === this.work.id && sameShape(solved.doc.map, this.doc.map)
      ? solved
      : undefined;
  }

  /** Calls `update` now and after every change. */
  watch(update: () => void): void {
    this.#watchers.push(update);
    update();
  }

  notify(): void {
    for (const update of this.#watchers) update();
  }

  /** Calls `update` whenever other work comes into sight. */
  watchWork(update: () => void): void {
    let { id } = this.work;
    this.#watchers.push(() => {
      if (id === this.work.id) return;
      id = this.work.id;
      update();
    });
  }

  /** Puts each in its scene, as one step to undo, and shows the last. */
  open(...works: Work[]): void {
    for (const work of works) {
      const earlier = this.#histories.get(work.doc.scene);
      earlier?.push(work);
      this.#history = earlier ?? new History(work);
      this.#histories.set(work.doc.scene, this.#history);
    }
    this.refresh();
  }

  /** Changes the work in sight. */
  edit(doc: Doc, gesture?: object): void {
    if (doc === this.doc) return;
    this.#history.push({ id: this.work.id, doc, isEdited: true }, gesture);
    this.refresh();
  }

  /** Gives false if the scene has no document yet. */
  show(scene: Scene): boolean {
    const history = this.#histories.get(scene);
    if (!history) return false;
    this.#history = history;
    this.refresh();
    return true;
  }

  travel(way: "undo" | "redo"): void {
    this.#history[way]();
    this.refresh();
  }

  abandon(gesture: object): void {
    this.#history.abandon(gesture);
    this.refresh();
  }

  setLayers(change: Partial<Layers>): void {
    this.layers = { ...this.layers, ...change };
    this.refresh();
  }

  setDragging(isDragging: boolean): void {
    const wasSpared = this.#sparesLayers();
    this.#isDragging = isDragging;
    if (wasSpared && !isDragging) this.refresh();
    else this.notify();
  }

  refresh(): void {
    const { id, doc } = this.work;
    const layers = this.#sparesLayers() ? NO_LAYERS : this.layers;
    this.solver.ask({ id, doc, layers, standing: this.standing() });
    this.notify();
  }

  #sparesLayers(): boolean {
    return this.#isDragging && this.doc.map.walls.length > MOST_LIVE_CELLS;
  }
}
