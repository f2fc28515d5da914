/**
 * The list of findings, and the caption that explains the one at the cursor.
 * @import {Finding} from "#page/data/types.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { byId, make } from "#page/ui/dom.js";
import { clockText, metresText, titleText } from "#page/ui/text.js";

const LINGER_S = 1.5;

export class FindingList {
  /** @type {Finding | undefined} */
  #clicked;
  /** @type {Finding | undefined} */
  #explained;

  /** @param {Cursor} cursor @param {(finding: Finding) => void} onChoose */
  constructor(cursor, onChoose) {
    const { findings, byId: tracks } = cursor.recording;
    this.cursor = cursor;
    this.buttons = findings.map((finding) => {
      const button = rowFor(finding, tracks.get(finding.object_id)?.name ?? finding.object_id);
      button.addEventListener("click", () => onChoose((this.#clicked = finding)));
      byId("findings").append(button);
      return button;
    });
    if (!findings.length) byId("findings").append(make("p", "dim", "Nothing to report."));
    byId("finding-count").textContent = String(findings.length);
  }

  show() {
    const { recording, track, time } = this.cursor;
    const current = recording.findings.filter(
      (each) =>
        each.object_id === track.id && each.time <= time && time <= each.end_time + LINGER_S,
    );
    const finding = current.find((each) => each === this.#clicked) ?? current.at(0);
    if (finding === this.#explained) return;
    this.#explained = finding;
    this.buttons.forEach((button, n) =>
      button.classList.toggle("chosen", recording.findings[n] === finding),
    );
    const caption = byId("caption");
    caption.hidden = !finding;
    if (!finding) return;
    caption.className = `card ${finding.severity}`;
    caption.replaceChildren(
      finding.message,
      make("span", "mono dim", `packet ${finding.packet} · ${finding.loc}`),
    );
  }
}

/** @param {Finding} finding @param {string} name */
function rowFor({ kind, severity, distance_m, time, message }, name) {
  const button = make(
    "button",
    severity,
    make("i", "key dot"),
    make("b", "name", titleText(kind)),
    make("span", "mono", distance_m ? metresText(distance_m) : ""),
    make("span", "name who", name),
    make("span", "mono dim", clockText(time, 1)),
  );
  button.title = `${titleText(severity)}: ${message}`;
  return button;
}
