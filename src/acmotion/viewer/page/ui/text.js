/** Values as people read them. @import {Actor} from "#page/data/types.js" */
import { headingOf } from "#page/data/space.js";

export const NOTHING = "–";

/** Like `4:37.10`. @param {number} seconds */
export function clockText(seconds, decimals = 2) {
  const rounded = Number(seconds.toFixed(decimals));
  const rest = (rounded % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded / 60)}:${rest}`;
}

/** Read `277.1`, `4:37` or `1:04:37.5`. Anything else gives NaN. @param {string} text */
export function secondsOf(text) {
  if (!/^(\d+:){0,2}\d+(\.\d*)?$/.test(text.trim())) return NaN;
  return text.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
}

/** @param {number} metres */
export const metresText = (metres) => `${metres.toFixed(metres < 1 ? 2 : 1)} m`;

/** `forced_position` becomes `Forced position`. @param {string} word */
export const titleText = (word) =>
  word.charAt(0).toUpperCase() + word.slice(1).replace("move_to", "MoveTo").replaceAll("_", " ");

/** @param {number[]} numbers */
export const pointText = (numbers) =>
  numbers
    .slice(0, 3)
    .map((n) => n.toFixed(2))
    .join("  ");

/** @param {number} cell */
export const cellText = (cell) => `0x${cell.toString(16).toUpperCase().padStart(8, "0")}`;

/** @param {Actor} actor */
export function headingText(actor) {
  return `${Math.round((headingOf(actor) * 180) / Math.PI + 360) % 360}°`;
}

/** The interpreted state's three axes. @param {Actor} actor */
export function axisRows({ state: { motion } }) {
  return [
    ["Forward", motion?.forward ?? NOTHING],
    ["Sidestep", motion?.sidestep ?? NOTHING],
    ["Turn", motion?.turn ?? NOTHING],
  ];
}
