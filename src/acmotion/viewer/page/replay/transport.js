/** The buttons and keys that move through time. @import {Cursor} from "#page/replay/cursor.js" */
import { byId, setText } from "#page/ui/dom.js";
import { clockText } from "#page/ui/text.js";

const LONG_STEP_S = 1;

/** @param {Cursor} cursor */
export function connectTransport(cursor) {
  const speed = byId("speed", HTMLSelectElement);
  const search = byId("search");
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
    if (target === search || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === " ") cursor.toggle();
    else if (key === "Enter" && target instanceof HTMLInputElement) target.click();
    else if (key.toLowerCase() === "m") byId("map").click();
    else if (key === "ArrowLeft" || key === "ArrowRight")
      step(key === "ArrowLeft" ? -1 : 1, event.shiftKey);
    else if (key === "Home" || key === "End") cursor.stopAt(key === "Home" ? 0 : Infinity);
    else return;
    event.preventDefault();
  });
  // Space would also work whichever control was clicked last.
  addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}

/** @param {Cursor} cursor */
export function showTransport(cursor) {
  byId("play").ariaPressed = String(cursor.playing);
  setText(byId("time"), clockText(cursor.recording.times[cursor.tick]));
  const number = cursor.recording.tickNumber(cursor.tick);
  setText(byId("tick"), number === null ? "" : `tick ${number}`);
}
