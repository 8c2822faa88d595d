// The mouse, a pen or fingers on the map.

import { between, distance, type Point } from "../model/geometry.ts";
import type { App } from "../state/app.ts";
import { beginGesture, type Gesture, handleAt } from "./gestures.ts";
import { mention } from "./notices.ts";

/**
 * A field takes effect when it is left, which the browser would do only after the press. Gives
 * false if what was typed is refused.
 */
function leaveField(): boolean {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.form) return true;
  const { validationMessage, labels } = field;
  field.blur();
  if (validationMessage) mention(`${labels?.[0]?.textContent}: ${validationMessage}`);
  return !validationMessage;
}

export function mountPointer(app: App): void {
  const { session, stage, toolbox } = app;
  const { canvas, camera } = stage;
  const pressed = new Map<number, Point>();
  /** Without one, a drag pans. */
  let gesture: Gesture | undefined;
  let token = {};
  const placeOf = (event: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  canvas.onpointerdown = (event) => {
    if (!leaveField()) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    stage.cursor = undefined;
    if (pressed.size > 1) {
      // The first finger of a pinch did not mean to draw.
      toolbox.anchor = undefined;
      if (gesture) session.abandon(token);
      gesture = undefined;
    } else if (event.button === 0 && !event.shiftKey) {
      session.setDragging(true);
      token = {};
      gesture = beginGesture(app, camera.toPlane(placeOf(event)), token);
    }
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (!from) {
      const grabs = toolbox.tool(session.doc.scene) === "pan" || handleAt(app, camera.toPlane(to));
      canvas.style.cursor = grabs ? "grab" : "";
      return;
    }
    pressed.set(event.pointerId, to);
    if (gesture) return gesture.move?.(camera.toPlane(to));
    camera.pan((to[0] - from[0]) / pressed.size, (to[1] - from[1]) / pressed.size);
    const other = [...pressed.values()].find((place) => place !== to);
    if (other) {
      const spread = (place: Point): number => Math.max(1, distance(place, other));
      camera.zoom(spread(to) / spread(from), between(to, other, 0.5));
    }
    stage.update();
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.type === "pointerup") gesture?.end?.(camera.toPlane(placeOf(event)));
    gesture = undefined;
    pressed.delete(event.pointerId);
    session.setDragging(false);
  };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
    camera.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 400), placeOf(event));
    stage.update();
  };
}
