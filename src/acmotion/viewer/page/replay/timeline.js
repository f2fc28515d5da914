/**
 * The strip at the bottom: findings above, the followed object's messages below.
 * @import {Cursor} from "#page/replay/cursor.js"
 * @import {Episode} from "#page/replay/episode.js"
 */
import { between } from "#page/data/search.js";
import { freshPen } from "#page/ui/canvas.js";
import { tone } from "#page/ui/palette.js";
import { clockText } from "#page/ui/text.js";

const MARGIN = 16;
const FINDINGS_Y = 13;
const DOT_REACH = 6;
const BAND_Y = 23;
const BAND_HEIGHT = 18;
const RULER_Y = 55;
const LABEL_SPACING = 64;
const RULER_STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const SHORTEST_SPAN_S = 1;
const ZOOM_PER_PIXEL = 0.002;
const HINT = "Drag to scrub, scroll to zoom";

export class Timeline {
  #isDragged = false;

  /**
   * @param {HTMLCanvasElement} canvas @param {Cursor} cursor
   * @param {Episode[]} episodes The worst first. @param {(episode: Episode) => void} onChoose
   */
  constructor(canvas, cursor, episodes, onChoose) {
    const { start, end } = cursor.recording;
    this.canvas = canvas;
    this.cursor = cursor;
    this.episodes = episodes;
    this.start = start;
    this.span = this.wholeSpan = Math.max(end - start, 1e-3);
    this.shownTime = cursor.time;
    canvas.ariaValueMin = String(start);
    canvas.ariaValueMax = String(end);
    canvas.addEventListener("pointerdown", (event) => {
      const episode = this.#dotAt(event);
      if (episode) return onChoose(episode);
      canvas.setPointerCapture(event.pointerId);
      this.#isDragged = true;
      this.#scrub(event.offsetX);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (this.#isDragged) this.#scrub(event.offsetX);
      canvas.title = this.#dotAt(event)?.finding.message ?? HINT;
    });
    canvas.addEventListener("lostpointercapture", () => (this.#isDragged = false));
    canvas.addEventListener("wheel", (event) => this.#zoom(event));
  }

  draw() {
    const { time } = this.cursor;
    const isOutside = time < this.start || time > this.start + this.span;
    if (isOutside && time !== this.shownTime) this.#scrollTo(time - this.span / 2);
    this.shownTime = time;
    this.canvas.ariaValueNow = String(time);
    const { pen, width } = freshPen(this.canvas);
    pen.fillStyle = tone("raised");
    pen.fillRect(MARGIN, BAND_Y, width - 2 * MARGIN, BAND_HEIGHT);
    this.#drawRuler(pen);
    this.#drawMessages(pen);
    this.#drawFindings(pen);
    pen.fillStyle = tone("text");
    pen.fillRect(this.#x(time) - 1, BAND_Y - 4, 2, BAND_HEIGHT + 8);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #drawRuler(pen) {
    const least = (this.span * LABEL_SPACING) / this.#length;
    const step = RULER_STEPS_S.find((seconds) => seconds >= least) ?? least;
    pen.fillStyle = tone("dim");
    pen.textAlign = "center";
    for (let n = Math.ceil(this.start / step); n * step <= this.start + this.span; n++) {
      pen.fillRect(Math.round(this.#x(n * step)), BAND_Y + BAND_HEIGHT, 1, 3);
      pen.fillText(clockText(n * step, step < 1 ? 1 : 0), this.#x(n * step), RULER_Y);
    }
  }

  /**
   * The client's messages go in the lower half of the row.
   * @param {CanvasRenderingContext2D} pen
   */
  #drawMessages(pen) {
    const half = BAND_HEIGHT / 2;
    const { recording, track } = this.cursor;
    const [first, last] = [recording.tickAt(this.start), recording.tickAt(this.start + this.span)];
    const messages = between(track.messages, first, last).filter(({ time }) => time >= this.start);
    pen.globalAlpha = Math.max(0.1, Math.min(0.8, (0.8 * this.#length) / messages.length));
    for (const message of messages) {
      const isOutbound = message.direction === "c2s";
      pen.fillStyle = tone(isOutbound ? "client" : "server");
      pen.fillRect(
        Math.round(this.#x(message.time)),
        BAND_Y + (isOutbound ? half : 1),
        1,
        half - 1,
      );
    }
    pen.globalAlpha = 1;
    pen.fillStyle = tone("teleport");
    for (const { time } of between(track.teleports, first, last)) {
      const x = this.#x(time);
      pen.fill(new Path2D(`M${x} ${BAND_Y} l5 ${half} l-5 ${half} l-5 ${-half} z`));
    }
  }

  /**
   * The worst findings are drawn last, so that they lie on top.
   * @param {CanvasRenderingContext2D} pen
   */
  #drawFindings(pen) {
    for (const { finding } of this.episodes.toReversed()) {
      const { time, end_time, severity } = finding;
      const x = this.#x(time);
      pen.fillStyle = tone(severity);
      pen.fillRect(x, BAND_Y - 3, this.#x(end_time) - x, 3);
      pen.beginPath();
      pen.arc(x, FINDINGS_Y, severity === "info" ? 2.5 : 4.5, 0, 2 * Math.PI);
      pen.fill();
    }
  }

  /** The nearest finding's dot, if the pointer is on one. @param {PointerEvent} event */
  #dotAt({ offsetX, offsetY }) {
    const away = (/** @type {Episode} */ { finding }) =>
      Math.round(Math.hypot(this.#x(finding.time) - offsetX, FINDINGS_Y - offsetY) / 2);
    const near = this.episodes.filter((episode) => 2 * away(episode) <= DOT_REACH);
    return near.sort((a, b) => away(a) - away(b)).at(0);
  }

  /** A drag stops at the ends of what is shown. @param {number} x */
  #scrub(x) {
    this.cursor.seek(this.#timeAt(Math.min(Math.max(x, MARGIN), MARGIN + this.#length)));
    this.shownTime = this.cursor.time;
  }

  /** @param {WheelEvent} event */
  #zoom(event) {
    event.preventDefault();
    const held = this.#timeAt(event.offsetX);
    const wanted = this.span * Math.exp(event.deltaY * ZOOM_PER_PIXEL);
    this.span = Math.min(Math.max(wanted, SHORTEST_SPAN_S), this.wholeSpan);
    this.#scrollTo(this.start + held - this.#timeAt(event.offsetX));
    this.draw();
  }

  /** @param {number} start */
  #scrollTo(start) {
    const { recording } = this.cursor;
    this.start = Math.max(recording.start, Math.min(start, recording.end - this.span));
  }

  get #length() {
    return Math.max(1, this.canvas.clientWidth - 2 * MARGIN);
  }

  /** @param {number} time */
  #x(time) {
    return MARGIN + ((time - this.start) / this.span) * this.#length;
  }

  /** @param {number} x */
  #timeAt(x) {
    return this.start + ((x - MARGIN) / this.#length) * this.span;
  }
}
