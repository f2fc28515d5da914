/**
 * The list of findings, and the caption that explains the one at the cursor.
 * @import {Finding} from "#page/data/types.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { byId, make } from "#page/ui/dom.js";
import { clockText, metresText, titleText } from "#page/ui/text.js";
import { Episode } from "#page/replay/episode.js";

export class FindingList {
  /** @type {Episode | undefined} Of several at the cursor, this one is explained. */
  chosen;
  /** @type {Episode | undefined} */
  #explained;

  /** @param {Cursor} cursor @param {(episode: Episode) => void} onChoose */
  constructor(cursor, onChoose) {
    const { recording } = cursor;
    this.cursor = cursor;
    this.episodes = recording.findings.flatMap((finding) => {
      const track = recording.byId.get(finding.track);
      return track ? [new Episode(finding, track, recording)] : [];
    });
    this.buttons = this.episodes.map((episode) => {
      const button = rowFor(episode.finding, episode.track.name);
      button.addEventListener("click", () => onChoose(episode));
      byId("findings").append(button);
      return button;
    });
    if (!this.buttons.length) byId("findings").append(make("p", "dim", "Nothing to report."));
    byId("finding-count").textContent = String(this.buttons.length);
  }

  /** The episode at the cursor. */
  get current() {
    const { cursor, chosen } = this;
    return chosen?.holds(cursor) ? chosen : this.episodes.find((each) => each.holds(cursor));
  }

  show() {
    const episode = this.current;
    if (episode === this.#explained) return;
    this.#explained = episode;
    this.buttons.forEach((each, n) =>
      each.classList.toggle("chosen", this.episodes[n] === episode),
    );
    const caption = byId("caption");
    caption.hidden = !episode;
    if (!episode) return;
    this.buttons[this.episodes.indexOf(episode)].scrollIntoView({ block: "nearest" });
    const { severity, message, blame, packet, loc, evidence } = episode.finding;
    const replay = make("button", "again", "Play it");
    const end = this.cursor.recording.times[Math.max(episode.last, episode.peak)];
    replay.addEventListener("click", () => this.cursor.playStretch(episode.start, end));
    caption.className = `card ${severity}`;
    caption.replaceChildren(
      replay,
      make("p", "", message),
      ...evidence.map((each) => this.#link(each)),
      make(
        "p",
        "mono dim",
        `blame: ${blame} · ${evidence.length ? "" : `packet ${packet} · `}`,
        make("span", "loc", loc),
      ),
    );
  }

  /** @param {Finding["evidence"][number]} evidence */
  #link({ packet, time, note }) {
    const when = make("span", "mono", `${clockText(time)} · packet ${packet}`);
    const link = make("button", "evidence", when, make("span", "", note));
    link.addEventListener("click", () => {
      this.cursor.openPacket(packet, time);
      requestAnimationFrame(() => byId("message").scrollIntoView({ block: "nearest" }));
    });
    return link;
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
