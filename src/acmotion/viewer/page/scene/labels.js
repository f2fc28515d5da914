/**
 * Text over the picture. Where two would overlap, the later is left out, or moved if it `insists`.
 * @import {Camera, Vector3} from "three"
 * @typedef {{text: string, point: Vector3, className: string, insists?: boolean}} Label
 */
import { make, setText } from "#page/ui/dom.js";

const MOST_LABELS = 24;
const LETTER_PIXELS = 6.2;
const PADDING_PIXELS = 16;
const LINE_PIXELS = 19;
const UNDER_PIXELS = 30; // The name of a place goes under it, where no figure stands.

export class Labels {
  /** @param {HTMLElement} container */
  constructor(container) {
    this.container = container;
    this.elements = Array.from({ length: MOST_LABELS }, () => make("span"));
    container.append(...this.elements);
  }

  /** @param {Label[]} labels @param {Camera} camera */
  show(labels, camera) {
    const { clientWidth, clientHeight } = this.container;
    /** @type {(Label & {x: number, y: number, reach: number})[]} */
    const placed = [];
    for (const label of labels) {
      const spot = label.point.clone().project(camera);
      const x = ((1 + spot.x) * clientWidth) / 2;
      const isUnder = label.className.startsWith("end");
      const y = ((1 - spot.y) * clientHeight) / 2 + (isUnder ? UNDER_PIXELS : 0);
      const reach = (label.text.length * LETTER_PIXELS + PADDING_PIXELS) / 2;
      const isInView = spot.toArray().every((value) => Math.abs(value) <= 1);
      const isClear = (/** @type {number} */ line) =>
        placed.every(
          (other) =>
            Math.abs(other.x - x) > reach + other.reach || Math.abs(other.y - line) >= LINE_PIXELS,
        );
      const shifts = label.insists ? [0, 0.5, 1, 1.5, 2, 3] : [0];
      const line = shifts.map((n) => y + n * (isUnder ? 1 : -1) * (LINE_PIXELS + 1)).find(isClear);
      if (isInView && line !== undefined) placed.push({ ...label, x, y: line, reach });
    }
    this.elements.forEach((element, index) => {
      const label = placed[index];
      element.hidden = !label;
      setText(element, label?.text ?? "");
      if (!label) return;
      element.className = `label ${label.className}`;
      element.style.transform = `translate(${Math.round(label.x)}px, ${Math.round(label.y)}px)`;
    });
  }
}
