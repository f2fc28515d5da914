/**
 * What is drawn over the world: simulated paths, reported positions, misses and waypoints.
 * @import {Vector3} from "three"
 * @import {Track} from "#page/data/recording.js"
 * @import {Actor, Report} from "#page/data/types.js"
 * @import {Label} from "#page/scene/labels.js"
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 * @import {Episode} from "#page/replay/episode.js"
 */
import { between } from "#page/data/search.js";
import { blockOf, cornerOf, missOf, pointOf, vectorAt } from "#page/data/space.js";
import { isTicked } from "#page/ui/dom.js";
import { metresText } from "#page/ui/text.js";

const FOLLOWED_HISTORY_S = 8;
const OTHERS_HISTORY_S = 2;
const NOTABLE_MISS_M = 1;
const DOT_PIXELS = { server: 11, client: 7 }; // An echo rings the report that it repeats.
const GHOST_GAPS_M = [0.2, 300]; // A ghost that is nearer hides the figure; one further is stale.

/**
 * During an episode, the followed object has the marks of all of it, and other objects have none.
 * @param {Marks} marks @param {Actor[]} actors @param {Cursor} cursor @param {Episode} [episode]
 * @returns {Label[]}
 */
export function drawEvidence(marks, actors, cursor, episode) {
  const { recording, track, tick, time } = cursor;
  const first = episode?.first ?? recording.tickAt(time - FOLLOWED_HISTORY_S);
  const last = Math.max(tick, episode?.last ?? 0);
  drawTrack(marks, track, first, last, 1);
  for (const actor of actors) {
    const isFollowed = actor.id === track.id;
    if (actor.ghost || (episode && !isFollowed)) continue;
    if (isTicked("show-waypoints")) marks.waypoints(pointOf(actor), actor.state.waypoints);
    const other = /** @type {Track} */ (recording.byId.get(actor.id));
    if (!isFollowed) drawTrack(marks, other, recording.tickAt(time - OTHERS_HISTORY_S), tick, 0.6);
  }
  const teleports = between(track.teleports, first, last).map(({ reported }) => {
    marks.dot(vectorAt(reported), "teleport", 20);
    return { text: "Teleported here", point: vectorAt(reported), className: "end teleport" };
  });
  if (episode) return [...episode.draw(marks), ...teleports];
  const misses = isTicked("show-misses") ? notableMisses(track, first, last) : [];
  return [...teleports, ...misses.map(missLabel)];
}

/**
 * The followed object again, where the server last said that it was. After a rubber band the two
 * agree, so there is also one where the client had it.
 * @param {Cursor} cursor @param {Episode} [episode] @returns {Actor[]}
 */
export function ghostsOf({ recording, track, tick }, episode) {
  const [actor, report] = [track.at(tick), track.serverReportAt(tick)];
  if (!actor || !report || actor.kind === "item" || !isTicked("show-ghost")) return [];
  const name = `Server, ${Math.max(0, recording.times[tick] - report.time).toFixed(1)} s ago`;
  const wasForced = episode?.finding.kind === "forced_position" && tick >= episode.peak;
  return [
    ...ghostOf(actor, "server", name, vectorAt(report.reported), report.rotation),
    ...(wasForced ? ghostOf(actor, "client", "", episode.ends[0], actor.pose.slice(3)) : []),
  ];
}

/**
 * @param {Actor} actor @param {Report["by"]} ghost @param {string} name
 * @param {Vector3} point @param {number[]} rotation @returns {Actor[]}
 */
function ghostOf(actor, ghost, name, point, rotation) {
  const gap = point.distanceTo(pointOf(actor));
  if (gap < GHOST_GAPS_M[0] || gap > GHOST_GAPS_M[1]) return [];
  const pose = [...point.clone().sub(cornerOf(blockOf(actor.cell))), ...rotation];
  return [{ ...actor, id: `${actor.id} ${ghost}`, name, ghost, pose }];
}

/**
 * Newest first.
 * @param {Track} track @param {number} first @param {number} last
 */
function notableMisses(track, first, last) {
  return between(track.reports, first, last)
    .filter((report) => missOf(report).length() >= NOTABLE_MISS_M)
    .reverse();
}

/** @param {Report} report @returns {Label} */
function missLabel(report) {
  const miss = missOf(report);
  const point = vectorAt(report.reported).addScaledVector(miss, -0.5);
  return { text: metresText(miss.length()), point, className: "miss" };
}

/**
 * @param {Marks} marks @param {Track} track
 * @param {number} first @param {number} last @param {number} weight
 */
function drawTrack(marks, track, first, last, weight) {
  if (isTicked("show-path") && !track.cells.isSteady(first, last))
    marks.path(track.path(first, last), 3 * weight);
  for (const { by, reported, simulated } of between(track.reports, first, last)) {
    if (isTicked(`show-${by}`)) marks.dot(vectorAt(reported), by, DOT_PIXELS[by] * weight);
    if (simulated && isTicked("show-misses"))
      marks.miss(vectorAt(reported), vectorAt(simulated), 2.5 * weight);
  }
}
