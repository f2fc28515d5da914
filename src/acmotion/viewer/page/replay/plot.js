/**
 * The followed object's speed and error, around the cursor.
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { between } from "#page/data/search.js";
import { missOf } from "#page/data/space.js";
import { freshPen, roundUp } from "#page/ui/canvas.js";
import { tone } from "#page/ui/palette.js";

const REACH_S = 8;
const TOP = 15;
const BOTTOM = 14;

/** @param {HTMLCanvasElement} canvas @param {Cursor} cursor */
export function drawPlot(canvas, cursor) {
  const { pen, width, height } = freshPen(canvas);
  const [start, end] = [cursor.time - REACH_S, cursor.time + REACH_S];
  /** @type {[number, number]} */
  const ticks = [cursor.recording.tickAt(start), cursor.recording.tickAt(end)];
  const speeds = speedsBetween(cursor, ...ticks);
  const errors = between(cursor.track.reports, ...ticks)
    .filter((report) => report.simulated)
    .map((report) => [report.time, missOf(report).length()]);
  const [topSpeed, topError] = [speeds, errors].map((series) =>
    roundUp(series.reduce((most, [, value]) => Math.max(most, value), 1)),
  );
  const base = height - BOTTOM;
  const x = (/** @type {number} */ time) => ((time - start) / (end - start)) * width;
  const y = (/** @type {number} */ fraction) => base - fraction * (base - TOP);

  pen.fillStyle = tone("line");
  for (const fraction of [0, 0.5, 1]) pen.fillRect(0, Math.round(y(fraction)), width, 1);
  pen.fillStyle = tone("dim");
  pen.fillRect(Math.round(width / 2), TOP, 1, base - TOP);

  pen.strokeStyle = tone("path");
  pen.lineWidth = 1.5;
  pen.lineJoin = "round";
  pen.beginPath();
  for (const [time, speed] of speeds) pen.lineTo(x(time), y(speed / topSpeed));
  pen.stroke();

  pen.fillStyle = tone("miss");
  for (const [time, error] of errors) {
    pen.fillRect(x(time) - 0.5, y(error / topError), 1, base - y(error / topError));
    pen.beginPath();
    pen.arc(x(time), y(error / topError), 2.2, 0, 2 * Math.PI);
    pen.fill();
  }

  /**
   * @param {string} text
   * @param {"left" | "right"} side
   * @param {number} line
   * @param {string} colour
   */
  const write = (text, side, line, colour) => {
    pen.fillStyle = tone(colour);
    pen.textAlign = side;
    pen.fillText(text, side === "left" ? 0 : width, line);
  };
  write(`${topSpeed} m/s`, "left", TOP - 5, "path");
  write(`${topError} m`, "right", TOP - 5, "miss");
  write(`−${REACH_S} s`, "left", height - 1, "dim");
  write(`+${REACH_S} s`, "right", height - 1, "dim");
}

/** @param {Cursor} cursor @param {number} first @param {number} last */
function speedsBetween({ recording, track }, first, last) {
  return Array.from({ length: last - first + 1 }, (_, n) => [
    recording.times[first + n],
    track.speedAt(first + n),
  ]);
}
