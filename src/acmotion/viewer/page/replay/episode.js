/**
 * One finding from its first evidence to its end: what is drawn of it, and what must be in view.
 * @import {Recording, Track} from "#page/data/recording.js"
 * @import {Finding} from "#page/data/types.js"
 * @import {Label} from "#page/scene/labels.js"
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { between } from "#page/data/search.js";
import { vectorAt } from "#page/data/space.js";
import { metresText } from "#page/ui/text.js";

const LEAD_S = 0.5;
const LINGER_S = 1.5;
const REPORTED = ["Reported here", "Then here"];
const CORRECTED = ["Client showed it here", "Server put it here"];
/** @type {Record<string, string[]>} */
const END_NAMES = {
  forced_position: ["Client had it here", "Forced to here"],
  sticky_lunge: REPORTED,
  slide: REPORTED,
  impossible_speed: REPORTED,
  blip: CORRECTED,
  out_of_place: CORRECTED,
  misdirected_jump: CORRECTED,
  pulled_back: ["Was here", "Pulled back to here"],
  snap_back: ["Swing ended here", "Pulled back to here"],
  missed_stop: ["Stopped here", "Client showed it here"],
  stuck_move_to: ["Stuck here", "Its target"],
  client_stall: REPORTED,
};
const USUAL_END_NAMES = ["From here", "To here"];

export class Episode {
  /** @param {Finding} finding @param {Track} track @param {Recording} recording */
  constructor(finding, track, recording) {
    const times = [finding.time, finding.end_time, ...finding.evidence.map(({ time }) => time)];
    this.finding = finding;
    this.track = track;
    this.first = recording.tickAfter(Math.min(...times));
    this.last = recording.tickAfter(Math.max(...times));
    /** The tick that shows all of it. */
    this.peak = track.nearestPresence(recording.tickAfter(finding.end_time));
    this.start = recording.times[this.first] - LEAD_S;
    this.end = recording.times[this.last] + LINGER_S;
    this.ends = finding.ends.map((point) => vectorAt(point));
  }

  /** @param {Cursor} cursor */
  holds({ track, time }) {
    return track === this.track && this.start <= time && time <= this.end;
  }

  /** Its ends, and everywhere that the object was shown or said to be since it last teleported. */
  points() {
    const teleport = between(this.track.teleports, this.first, this.peak).at(-1);
    const first = teleport?.tick ?? this.first;
    const reports = between(this.track.reports, first, this.peak);
    const path = this.track.path(first, this.peak).filter((point) => point !== undefined);
    return [...this.ends, ...path, ...reports.map(({ reported }) => vectorAt(reported))];
  }

  /** @param {Marks} marks @returns {Label[]} */
  draw(marks) {
    const { kind, distance_m } = this.finding;
    const [from, to] = this.ends;
    if (from.equals(to)) return [];
    marks.arrow(from, to);
    const middle = from.clone().lerp(to, 0.5);
    const names = END_NAMES[kind] ?? USUAL_END_NAMES;
    return [
      ...this.ends.map((point, n) => ({ text: names[n], point, className: "end", insists: true })),
      { text: metresText(distance_m), point: middle, className: "glitch", insists: true },
    ];
  }
}
