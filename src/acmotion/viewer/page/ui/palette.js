/** The colours are defined once, in page.css. */

/** @type {Map<string, string>} */
const known = new Map();

/** @param {string} name */
export function tone(name) {
  const colour =
    known.get(name) ?? getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
  known.set(name, colour);
  return colour;
}
