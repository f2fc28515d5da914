/**
 * The moment and the object being looked at, and the URL fragment that keeps them.
 * @import {Recording, Track} from "#page/data/recording.js"
 */
import { secondsOf } from "#page/ui/text.js";

const LONGEST_FRAME_S = 0.25;
const FRAGMENT_INTERVAL_MS = 400; // Browsers refuse to rewrite the address much more often.

export class Cursor {
  speed = 1;
  playing = false;
  /** @type {unknown} The packet whose messages are to be open, on a tick that has them. */
  packet;
  #playsUntil = Infinity;
  #lastFrame = 0;
  #saving = 0;

  /** @param {Recording} recording @param {Track} track @param {() => void} onChange */
  constructor(recording, track, onChange) {
    this.recording = recording;
    this.track = track;
    this.time = recording.times[track.nearestPresence(0)];
    this.onChange = onChange;
  }

  get tick() {
    return this.recording.tickAt(this.time);
  }

  /** @param {number} time */
  seek(time) {
    this.time = Math.min(Math.max(time, this.recording.start), this.recording.end);
    this.#saving ||= setTimeout(() => this.#writeFragment(), FRAGMENT_INTERVAL_MS);
    this.onChange();
  }

  /** Pause on a tick. @param {number} tick */
  stopAt(tick) {
    const { times } = this.recording;
    this.playing = false;
    this.seek(times[Math.min(Math.max(tick, 0), times.length - 1)]);
  }

  /** Follow an object. If it is not here now, go to its liveliest moment. @param {Track} track */
  follow(track) {
    this.track = track;
    this.seek(track.cells.at(this.tick) ? this.time : this.recording.times[track.liveliestTick()]);
  }

  /** Pause where a packet's messages are listed. @param {unknown} packet @param {number} time */
  openPacket(packet, time) {
    this.packet = packet;
    this.stopAt(this.recording.tickAfter(time));
  }

  /** @param {number} start @param {number} end */
  playStretch(start, end) {
    this.playing = false;
    this.seek(start);
    this.toggle();
    this.#playsUntil = end;
  }

  toggle() {
    this.playing = !this.playing;
    this.#playsUntil = this.recording.end;
    this.#lastFrame = performance.now();
    this.seek(this.playing && this.time >= this.recording.end ? this.recording.start : this.time);
  }

  /** Let the time since the last frame pass, if playing. */
  advance() {
    if (!this.playing) return;
    const now = performance.now();
    const passed = this.speed * Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME_S);
    if (this.time > this.#playsUntil) this.#playsUntil = this.recording.end; // It was moved on.
    this.seek(Math.min(this.time + passed, this.#playsUntil));
    this.#lastFrame = now;
    this.playing = this.time < this.#playsUntil;
  }

  readFragment() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const { tracks, dt } = this.recording;
    const bare = (/** @type {string} */ id) =>
      id
        .trim()
        .toLowerCase()
        .replace(/^(0x)?0*/, "");
    const wanted = fields.get("object");
    const track = tracks.find(({ id }) => wanted && bare(id) === bare(wanted));
    const tick = fields.get("tick");
    const time = dt && tick ? (Number(tick) + 1) * dt : secondsOf(fields.get("t") ?? "");
    this.track = track ?? this.track;
    if (Number.isFinite(time)) this.stopAt(this.recording.tickNearest(time));
    else this.follow(this.track);
  }

  #writeFragment() {
    this.#saving = 0;
    const time = this.recording.times[this.tick].toFixed(3);
    // Inside a notebook, a bare fragment would be joined to the notebook's address.
    history.replaceState(null, "", new URL(`#t=${time}&object=${this.track.id}`, location.href));
  }
}
