/** The buttons and keys that move through time. @import {Cursor} from "#page/replay/cursor.js" */
import { byId, setText } from "#page/ui/dom.js";
import { clockText } from "#page/ui/text.js";

const LONG_STEP_S = 1;

/** @param {Cursor} cursor */
export function connectTransport(cursor) {
  const speed = byId("speed", HTMLSelectElement);
  /** @param {number} direction @param {boolean} far */
  const step = (direction, far) => {
    if (far) cursor.seek(cursor.time + direction * LONG_STEP_S);
    else cursor.stopAt(cursor.tick + direction);
  };
  byId("play").addEventListener("click", () => cursor.toggle());
  byId("step").addEventListener("click", (event) => step(1, event.shiftKey));
  byId("step-back").addEventListener("click", (event) => step(-1, event.shiftKey));
  speed.addEventListener("change", () => (cursor.speed = Number(speed.value)));
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isInField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (isInField || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === " ") cursor.toggle();
    else if (key === "ArrowLeft" || key === "ArrowRight")
      step(key === "ArrowLeft" ? -1 : 1, event.shiftKey);
    else if (key === "Home" || key === "End") cursor.stopAt(key === "Home" ? 0 : Infinity);
    else return;
    event.preventDefault();
  });
}

/** @param {Cursor} cursor */
export function showTransport(cursor) {
  byId("play").ariaPressed = String(cursor.playing);
  setText(byId("time"), clockText(cursor.recording.times[cursor.tick]));
}
