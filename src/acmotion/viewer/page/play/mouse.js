/**
 * Turning with the right button held. As in the game, this sends turn commands.
 * @import {Send} from "#page/play/keys.js"
 */

const RIGHT_BUTTON = 2;
const PIXELS_PER_AMOUNT = 30;

export class Mouse {
  #isLooking = false;
  #pixels = 0;

  /** @param {HTMLElement} element @param {Send} send */
  constructor(element, send) {
    this.send = send;
    addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener(
      "mousedown",
      ({ button }) => button === RIGHT_BUTTON && this.#look(true),
    );
    addEventListener("mouseup", ({ button }) => button === RIGHT_BUTTON && this.#look(false));
    addEventListener("blur", () => this.#look(false));
    addEventListener("mousemove", (event) => (this.#pixels += event.movementX));
  }

  /** Call once for each of the engine's frames. */
  sample() {
    const amount = Math.max(-1, Math.min(this.#pixels / PIXELS_PER_AMOUNT, 1));
    this.#pixels = 0;
    if (this.#isLooking) this.send({ type: "mouse", amount });
  }

  /** @param {boolean} down */
  #look(down) {
    if (down !== this.#isLooking) this.send({ type: "key", key: "mouse_look", down });
    this.#isLooking = down;
  }
}
