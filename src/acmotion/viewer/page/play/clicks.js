/**
 * A click on the ground, which asks the character to walk there.
 * @import {Send} from "#page/play/keys.js"
 * @import {Stage} from "#page/scene/stage.js"
 */

const MOST_DRAG_PIXELS = 4; // Any more is a drag, which turns the camera.

/** @param {Stage} stage @param {Send} send */
export function connectClicks(stage, send) {
  let dragged = 0;
  stage.element.addEventListener("pointerdown", () => (dragged = 0));
  stage.element.addEventListener(
    "pointermove",
    ({ movementX, movementY }) => (dragged += Math.hypot(movementX, movementY)),
  );
  stage.element.addEventListener("click", (event) => {
    const point = dragged <= MOST_DRAG_PIXELS && stage.groundAt(event);
    if (point) send({ type: "go", point: point.toArray() });
  });
}
