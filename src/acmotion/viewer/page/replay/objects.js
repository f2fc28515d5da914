/**
 * The list of objects.
 * @import {Cursor} from "#page/replay/cursor.js"
 * @import {Track} from "#page/data/recording.js"
 */
import { byId, make } from "#page/ui/dom.js";

const KIND_ORDER = ["self", "player", "creature", "item", "missile"];

/** Players first, and then whoever has the most messages. @param {Track[]} tracks */
export function byInterest(tracks) {
  const rank = (/** @type {Track} */ track) => KIND_ORDER.indexOf(track.kind);
  return tracks.toSorted((a, b) => rank(a) - rank(b) || b.messages.length - a.messages.length);
}

export class ObjectList {
  /** @type {Track | undefined} */
  #scrolledTo;

  /** @param {Cursor} cursor @param {(track: Track) => void} onChoose */
  constructor(cursor, onChoose) {
    this.cursor = cursor;
    this.rows = byInterest(cursor.recording.tracks).map((track) => {
      const parts = [
        make("i", "key dot"),
        make("span", "name", track.name),
        make("span", "mono dim", track.id),
      ];
      const button = make("button", track.kind, ...parts);
      button.addEventListener("click", () => onChoose(track));
      byId("objects").append(button);
      return { track, button };
    });
    const search = byId("search", HTMLInputElement);
    search.addEventListener("input", () => this.#filter(search.value));
    this.#filter("");
  }

  show() {
    const { tick, track: followed } = this.cursor;
    for (const { track, button } of this.rows) {
      button.classList.toggle("chosen", track === followed);
      button.classList.toggle("absent", !track.cells.at(tick));
      if (track === followed && track !== this.#scrolledTo)
        button.scrollIntoView({ block: "nearest" });
    }
    this.#scrolledTo = followed;
  }

  /** @param {string} text */
  #filter(text) {
    const wanted = text.trim().toLowerCase();
    for (const { track, button } of this.rows) {
      button.hidden = !`${track.name} ${track.id}`.toLowerCase().includes(wanted);
    }
    byId("object-count").textContent = String(this.rows.filter((row) => !row.button.hidden).length);
  }
}
