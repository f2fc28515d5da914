/**
 * The strip at the bottom: findings above, the followed object's messages below.
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { between } from "#page/data/search.js";
import { freshPen } from "#page/ui/canvas.js";
import { tone } from "#page/ui/palette.js";
import { clockText } from "#page/ui/text.js";

const MARGIN = 16;
const FINDINGS_Y = 13;
const BAND_Y = 23;
const BAND_HEIGHT = 18;
const RULER_Y = 55;
const LABEL_SPACING = 64;
const RULER_STEPS_S = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
const SHORTEST_SPAN_S = 1;
const ZOOM_PER_PIXEL = 0.002;

export class Timeline {
  /** @param {HTMLCanvasElement} canvas @param {Cursor} cursor */
  constructor(canvas, cursor) {
    const { start, end } = cursor.recording;
    this.canvas = canvas;
    this.cursor = cursor;
    this.start = start;
    this.span = this.wholeSpan = Math.max(end - start, 1e-3);
    this.shownTime = cursor.time;
    canvas.ariaValueMin = String(start);
    canvas.ariaValueMax = String(end);
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      cursor.seek(this.#timeAt(event.offsetX));
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) cursor.seek(this.#timeAt(event.offsetX));
    });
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
    const messages = between(this.cursor.track.messages, this.start, this.start + this.span);
    pen.globalAlpha = Math.max(0.1, Math.min(0.8, (0.8 * this.#length) / messages.length));
    for (const message of messages) {
      const isOutbound = message.direction === "c2s";
      pen.fillStyle = tone(isOutbound ? "self" : "report");
      pen.fillRect(
        Math.round(this.#x(message.time)),
        BAND_Y + (isOutbound ? half : 1),
        1,
        half - 1,
      );
    }
    pen.globalAlpha = 1;
  }

  /**
   * The worst findings are drawn last, so that they lie on top.
   * @param {CanvasRenderingContext2D} pen
   */
  #drawFindings(pen) {
    for (const { time, end_time, severity } of this.cursor.recording.findings.toReversed()) {
      const x = this.#x(time);
      pen.fillStyle = tone(severity);
      pen.fillRect(x, BAND_Y - 3, this.#x(end_time) - x, 3);
      pen.beginPath();
      pen.arc(x, FINDINGS_Y, severity === "info" ? 2.5 : 4.5, 0, 2 * Math.PI);
      pen.fill();
    }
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
