/**
 * Everything known of the followed object at the cursor.
 * @import {Actor} from "#page/data/types.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { lastUpTo } from "#page/data/search.js";
import { pointOf, vectorAt } from "#page/data/space.js";
import { byId, setRows, setText } from "#page/ui/dom.js";
import {
  NOTHING,
  axisRows,
  cellText,
  clockText,
  headingText,
  metresText,
  pointText,
} from "#page/ui/text.js";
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
  setRows(
    byId("state"),
    actor ? stateRows(actor, track.speedAround(cursor.tick)) : [["Place", "not in the world"]],
  );
  setRows(byId("queues"), actor ? queueRows(actor) : []);
  setRows(byId("message"), messageRows(cursor));
}

/** @param {Actor} actor @param {number} speed */
function stateRows(actor, speed) {
  const { motion, grounded, hidden } = actor.state;
  const footing = grounded ? "on the ground" : "not on the ground";
  return [
    ["Stance", motion?.stance ?? NOTHING],
    ...axisRows(actor),
    ["Speed", `${speed.toFixed(1)} m/s, ${footing}${hidden ? ", hidden" : ""}`],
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

/**
 * The latest message, or the one behind a finding that begins on this tick.
 * @param {Cursor} cursor
 */
function messageRows({ recording, track, time, tick }) {
  const cause = recording.findings.find(
    (finding) => finding.object_id === track.id && recording.tickAfter(finding.time) === tick,
  );
  const message =
    (cause && track.messages.find(({ packet }) => packet === cause.packet)) ??
    track.messages[lastUpTo(track.messages, time, (each) => each.time)];
  if (!message) return [["type", "none yet"]];
  const { type, time: sent, object_id: _, ...fields } = message;
  return [["type", type], ["time", clockText(sent, 3)], ...fieldRows(fields, "")];
}

/** @param {object} fields @param {string} indent @returns {string[][]} */
function fieldRows(fields, indent) {
  return Object.entries(fields).flatMap(([name, value]) => {
    const values = Array.isArray(value) ? value : [value];
    if (values.some((each) => each !== null && typeof each === "object")) {
      return [[indent + name, ""], ...fieldRows(value, `${indent}\u00a0`)];
    }
    const texts = values.map((each) =>
      typeof each === "number" ? +each.toFixed(3) : String(each),
    );
    return [[indent + name, texts.join(" ") || NOTHING]];
  });
}
