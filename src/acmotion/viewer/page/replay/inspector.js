/**
 * The followed object's state at the cursor.
 * @import {Actor} from "#page/data/types.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { pointOf, vectorAt } from "#page/data/space.js";
import { byId, setRows, setText } from "#page/ui/dom.js";
import { NOTHING, axisRows, cellText, headingText, metresText, pointText } from "#page/ui/text.js";
import { drawPlot } from "#page/replay/plot.js";

const KIND_NAMES = {
  self: "this client's player",
  player: "another player",
  creature: "creature",
  missile: "missile",
  item: "object",
};

/** @param {Cursor} cursor */
export function showInspector(cursor) {
  const { track } = cursor;
  const actor = track.at(cursor.tick);
  setText(byId("selected-name"), track.name);
  setText(byId("selected-id"), `${track.id} · ${KIND_NAMES[track.kind]}`);
  drawPlot(byId("plot", HTMLCanvasElement), cursor);
  setRows(byId("state"), actor ? stateRows(actor) : [["Place", "not in the world"]]);
  setRows(byId("queues"), actor ? queueRows(actor) : []);
}

/** @param {Actor} actor */
function stateRows(actor) {
  const { motion, grounded, hidden } = actor.state;
  const footing = grounded ? "on the ground" : "not on the ground";
  return [
    ["Stance", motion?.stance ?? NOTHING],
    ...axisRows(actor),
    ["Speed", `${actor.speed.toFixed(1)} m/s, ${footing}${hidden ? ", hidden" : ""}`],
    ["Cell", cellText(actor.cell)],
    ["Origin", `${pointText(actor.pose)}, ${headingText(actor)}`],
  ];
}

/** @param {Actor} actor */
function queueRows(actor) {
  const { motion, queue, waypoints } = actor.state;
  const clips = queue.map(([id, low, high, rate]) => `${id}, ${low}–${high} at ${rate}/s`);
  const distances = waypoints.map((point) =>
    metresText(vectorAt(point).distanceTo(pointOf(actor))),
  );
  return [
    ["Frame", queue.length ? String(actor.frame) : NOTHING],
    ["Queue", clips.join("\n") || NOTHING],
    ["Pending", motion?.pending.join(", ") || NOTHING],
    ["Waypoints", distances.length ? `${distances.join(", ")} away` : NOTHING],
    ...(motion?.goal ? [["MoveTo", motion.goal]] : []),
    ...(motion?.stuckTo ? [["Stuck to", motion.stuckTo]] : []),
  ];
}
