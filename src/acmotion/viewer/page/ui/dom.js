/** Building the page. Text only ever goes in as text, because names come from other people. */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id @param {new () => T} [type] @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {string} className @param {(string | Node)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} id */
export const isTicked = (id) => byId(id, HTMLInputElement).checked;

/** @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Fill a description list, touching only what changed so that a selection in it survives.
 * @param {HTMLElement} list @param {string[][]} rows Each is a term and its value.
 */
export function setRows(list, rows) {
  const texts = rows.flat();
  while (list.children.length > texts.length) list.lastElementChild?.remove();
  while (list.children.length < texts.length) list.append(make("dt"), make("dd"));
  texts.forEach((text, index) => setText(/** @type {HTMLElement} */ (list.children[index]), text));
}

/** Cover the page with a message, or uncover it. @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.hidden = !text;
}

/**
 * Return a function that asks for one call of `draw` before the next paint.
 * @param {() => void} draw
 */
export function onDemand(draw) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      draw();
    });
  };
}
