/**
 * The moment and the object being looked at, and the URL fragment that keeps them.
 * @import {Recording, Track} from "#page/data/recording.js"
 */

const LONGEST_FRAME_S = 0.25;
const FRAGMENT_INTERVAL_MS = 400; // Browsers refuse to rewrite the address much more often.
const FRAGMENT_SLACK_S = 0.001; // The fragment rounds the time to three decimals.

export class Cursor {
  speed = 1;
  playing = false;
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

  /** Follow an object, going to a moment when it exists if this is not one. @param {Track} track */
  follow(track) {
    this.track = track;
    this.seek(this.recording.times[track.nearestPresence(this.tick)]);
  }

  toggle() {
    this.playing = !this.playing;
    this.#lastFrame = performance.now();
    this.seek(this.playing && this.time >= this.recording.end ? this.recording.start : this.time);
  }

  /** Let the time since the last frame pass, if playing. */
  advance() {
    if (!this.playing) return;
    const now = performance.now();
    this.seek(this.time + this.speed * Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME_S));
    this.#lastFrame = now;
    this.playing = this.time < this.recording.end;
  }

  readFragment() {
    const fields = new URLSearchParams(location.hash.slice(1));
    const time = parseFloat(fields.get("t") ?? "");
    this.track = this.recording.byId.get(fields.get("object") ?? "") ?? this.track;
    if (Number.isFinite(time)) this.stopAt(this.recording.tickAt(time + FRAGMENT_SLACK_S));
    else this.onChange();
  }

  #writeFragment() {
    this.#saving = 0;
    const time = this.recording.times[this.tick].toFixed(3);
    history.replaceState(null, "", `#t=${time}&object=${this.track.id}`);
  }
}
