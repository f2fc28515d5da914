/**
 * The followed object's messages on the latest tick that has any.
 * @import {Message} from "#page/data/types.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { between, lastUpTo } from "#page/data/search.js";
import { byId, make, setRows, setText } from "#page/ui/dom.js";
import { NOTHING, clockText } from "#page/ui/text.js";

export class MessageList {
  /** @type {unknown[]} What the list was last made from. */
  #shown = [];

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
    byId("earlier-message").addEventListener("click", () => this.#goTo(this.#index(-1)));
    byId("later-message").addEventListener("click", () => this.#goTo(this.#index(0) + 1));
  }

  show() {
    const { track, tick, packet } = this.cursor;
    const latest = track.messages[this.#index(0)];
    setText(
      byId("message-title"),
      latest?.tick === tick ? "This tick's messages" : "Last messages",
    );
    if (this.#shown[0] === latest && this.#shown[1] === packet) return;
    this.#shown = [latest, packet];
    const messages = latest ? between(track.messages, latest.tick, latest.tick) : [];
    const wanted = messages.filter((each) => packet !== undefined && each.packet === packet);
    const open = wanted.length ? wanted : messages.slice(-1);
    const entries = messages.map((each) => entryFor(each, open.includes(each)));
    byId("message").replaceChildren(...entries);
  }

  /** That of the last message up to a tick near the cursor. @param {number} offset */
  #index(offset) {
    return lastUpTo(this.cursor.track.messages, this.cursor.tick + offset, ({ tick }) => tick);
  }

  /** @param {number} index */
  #goTo(index) {
    const message = this.cursor.track.messages[index];
    if (message) this.cursor.stopAt(message.tick);
  }
}

/** @param {Message} message @param {boolean} open */
function entryFor({ type, time, tick, object_id, scenario_tick, ...fields }, open) {
  const sender = fields.direction === "c2s" ? "client" : "server";
  const when = scenario_tick === undefined ? clockText(time, 3) : `tick ${scenario_tick}`;
  const list = make("dl");
  setRows(list, fieldRows(fields, ""));
  const title = make("summary", sender, make("b", "", type), make("span", "dim", when));
  return Object.assign(make("details", "", title, list), { open });
}

/** @param {object} fields @param {string} indent @returns {string[][]} */
function fieldRows(fields, indent) {
  return Object.entries(fields).flatMap(([name, value]) => {
    const values = Array.isArray(value) ? value : [value];
    if (values.some((each) => each !== null && typeof each === "object")) {
      return [[indent + name, ""], ...fieldRows(value, `${indent}\u00a0`)];
    }
    const texts = values.map((each) =>
      typeof each === "number" ? +each.toFixed(3) : String(each),
    );
    return [[indent + name, texts.join(" ") || NOTHING]];
  });
}
