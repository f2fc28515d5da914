/**
 * The sandbox's sliders and its menu of places.
 * @import {Send} from "#page/play/keys.js"
 * @typedef {{latency: number, loss: number}} Link
 */
import { byId, setText } from "#page/ui/dom.js";
import { titleText } from "#page/ui/text.js";

const SLIDERS = /** @type {const} */ (["latency", "loss"]);

/** @param {string[]} places None on a real server. @param {Send} send */
export function connectControls(places, send) {
  for (const control of document.querySelectorAll(".sandbox")) {
    control.toggleAttribute("hidden", !places.length);
  }
  for (const type of SLIDERS) {
    const slider = byId(type, HTMLInputElement);
    slider.addEventListener("input", () => send({ type, value: slider.valueAsNumber }));
    slider.addEventListener("pointerup", () => slider.blur());
  }
  const menu = byId("place", HTMLSelectElement);
  menu.append(...places.map((name) => new Option(titleText(name), name)));
  menu.addEventListener("change", () => {
    send({ type: "place", name: menu.value });
    menu.value = "";
  });
  for (const each of [menu, byId("layout")]) each.addEventListener("change", () => each.blur());
}

/** @param {Link} link */
export function showLink(link) {
  setText(byId("latency-text"), `${Math.round(1000 * link.latency)} ms`);
  setText(byId("loss-text"), `${Math.round(100 * link.loss)}%`);
  for (const type of SLIDERS) {
    const slider = byId(type, HTMLInputElement);
    if (document.activeElement !== slider) slider.valueAsNumber = link[type];
  }
}
