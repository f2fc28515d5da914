/**
 * The keyboard, and the help that lights up with it. Keys go by position, whatever the language.
 * @typedef {(request: object) => void} Send
 */
import { byId, make } from "#page/ui/dom.js";

/** @type {Record<string, Record<string, string>>} */
const LAYOUTS = {
  retail: {
    KeyW: "forward",
    KeyX: "backward",
    KeyS: "stop",
    KeyA: "turn_left",
    KeyD: "turn_right",
    KeyZ: "sidestep_left",
    KeyC: "sidestep_right",
    KeyQ: "auto_run",
    Shift: "walk",
    Space: "jump",
  },
  wasd: {
    KeyW: "forward",
    KeyS: "backward",
    KeyX: "stop",
    KeyQ: "turn_left",
    KeyE: "turn_right",
    KeyA: "sidestep_left",
    KeyD: "sidestep_right",
    KeyR: "auto_run",
    Shift: "walk",
    Space: "jump",
  },
};
/** @type {Record<string, string>} */
const ARROWS = {
  ArrowUp: "forward",
  ArrowDown: "backward",
  ArrowLeft: "turn_left",
  ArrowRight: "turn_right",
};
const SAVED_LAYOUT = "keys";
const HELP = [
  ["forward", "forward"],
  ["back", "backward"],
  ["stop", "stop"],
  ["turn", "turn_left", "turn_right"],
  ["sidestep", "sidestep_left", "sidestep_right"],
  ["auto-run", "auto_run"],
  ["walk", "walk"],
  ["charge, jump", "jump"],
];
const MOUSE_HELP = [
  ["Click", "go there"],
  ["Right-drag", "turn"],
  ["Drag", "look"],
];

export class Keyboard {
  /** @type {Map<string, string>} From each key that is down to what it does. */
  #down = new Map();
  #menu = byId("layout", HTMLSelectElement);

  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#release(event));
    addEventListener("blur", () => this.#releaseAll());
    document.addEventListener("visibilitychange", () => this.#releaseAll());
    const saved = localStorage.getItem(SAVED_LAYOUT) ?? "";
    if (Object.hasOwn(LAYOUTS, saved)) this.#menu.value = saved;
    this.#menu.addEventListener("change", () => {
      localStorage.setItem(SAVED_LAYOUT, this.#menu.value);
      this.#releaseAll();
    });
    this.#showHelp();
  }

  get #layout() {
    return LAYOUTS[this.#menu.value];
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, target } = event;
    const isOnSlider = target instanceof HTMLInputElement;
    const key =
      this.#layout[code.startsWith("Shift") ? "Shift" : code] ?? (!isOnSlider && ARROWS[code]);
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    // A closed menu would take an arrow, a letter or End for a choice.
    const isChoice = target instanceof HTMLSelectElement && !/^(Tab|Enter|F\d+)$/.test(event.key);
    if (key || isChoice) event.preventDefault();
    if (!key) return;
    if (this.#down.has(code)) return;
    this.#down.set(code, key);
    this.send({ type: "key", key, down: true });
    this.#showHelp();
  }

  /** @param {KeyboardEvent} event */
  #release({ code }) {
    const key = this.#down.get(code);
    if (!key) return;
    this.#down.delete(code);
    if (![...this.#down.values()].includes(key)) this.send({ type: "key", key, down: false });
    this.#showHelp();
  }

  #releaseAll() {
    this.#down.clear();
    this.send({ type: "blur" });
    this.#showHelp();
  }

  #showHelp() {
    const held = [...this.#down.values()];
    const caps = (/** @type {string[]} */ keys) =>
      Object.entries(this.#layout)
        .filter(([, key]) => keys.includes(key))
        .map(([code, key]) =>
          make("kbd", held.includes(key) ? "down" : "", code.replace("Key", "")),
        );
    byId("help").replaceChildren(
      ...HELP.map(([words, ...keys]) => make("span", "", ...caps(keys), words)),
      ...MOUSE_HELP.map(([gesture, words]) => make("span", "", make("kbd", "", gesture), words)),
    );
  }
}
