/**
 * The page for live play. It sends key edges, and draws the frames that come back.
 * @import {Link} from "#page/play/controls.js"
 * @import {ViewFrame} from "#page/play/view.js"
 * @typedef {{title: string, driver: string, clients: string[], places: string[]}} PlayHeader
 * @typedef {{views: ViewFrame[], charge: number, autoRun: boolean, link?: Link}} Readings
 * @typedef {Readings & {way: number[][]}} Picture
 * @typedef {Picture | {refusal: string} | {ended: string}} Frame
 */
import { byId, notify, onDemand } from "#page/ui/dom.js";
import { connectClicks } from "#page/play/clicks.js";
import { connectControls, showLink } from "#page/play/controls.js";
import { Keyboard } from "#page/play/keys.js";
import { Mouse } from "#page/play/mouse.js";
import { View } from "#page/play/view.js";

const REFUSAL_MS = 3000;

/** @param {PlayHeader} header */
export function startPlay({ title, driver, clients, places }) {
  document.title = `${title} · acmotion`;
  byId("title").textContent = title;
  const redraw = onDemand(() => views.forEach((view) => view.draw(views[0].focus)));
  const views = clients.map(
    (name, index) => new View(index ? `As ${name} sees you` : "Your own client", driver, redraw),
  );
  byId("views").prepend(...views.map((view) => view.element));

  const socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
  const send = (/** @type {object} */ request) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
  };
  const mouse = new Mouse(byId("views"), send);
  new Keyboard(send);
  connectControls(places, send);
  for (const view of views) connectClicks(view.stage, send);

  let previous = "";
  let ending = "its connection was lost without a word. See the terminal that it ran in";
  socket.addEventListener("message", ({ data }) => {
    mouse.sample();
    /** @type {Frame} */
    const frame = JSON.parse(data);
    if ("refusal" in frame) return showRefusal(frame.refusal);
    if ("ended" in frame) return (ending = frame.ended);
    byId("auto-run").hidden = !frame.autoRun;
    views.forEach((view, index) => view.take(frame.views[index]));
    views[0].way = frame.way;
    byId("charge", HTMLProgressElement).value = frame.charge;
    if (frame.link) showLink(frame.link);
    if (data !== previous) redraw();
    previous = data;
  });
  socket.addEventListener("close", ({ reason }) =>
    notify(reason || `Play has ended: ${ending.replace(/\.$/, "")}.`),
  );
  return views.map((view) => view.stage);
}

let refusalTimer = 0;

/** @param {string} reason */
function showRefusal(reason) {
  const line = byId("refusal");
  line.textContent = `Refused: ${reason}`;
  line.hidden = false;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (line.hidden = true), REFUSAL_MS);
}
