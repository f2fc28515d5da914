/**
 * What is drawn over the world: simulated paths, reported positions, misses and waypoints.
 * @import {Track} from "#page/data/recording.js"
 * @import {Actor, Report} from "#page/data/types.js"
 * @import {Label} from "#page/scene/labels.js"
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 */
import { between } from "#page/data/search.js";
import { missOf, pointOf, vectorAt } from "#page/data/space.js";
import { byId } from "#page/ui/dom.js";
import { metresText } from "#page/ui/text.js";

const FOLLOWED_HISTORY_S = 8;
const OTHERS_HISTORY_S = 2;
const NOTABLE_MISS_M = 1;

/** @param {string} id */
export const isTicked = (id) => byId(id, HTMLInputElement).checked;

/** @param {Marks} marks @param {Actor[]} actors @param {Cursor} cursor @returns {Label[]} */
export function drawEvidence(marks, actors, cursor) {
  const followedFirst = actors.toSorted(
    (a, b) => +(b.id === cursor.track.id) - +(a.id === cursor.track.id),
  );
  for (const actor of followedFirst) {
    const track = /** @type {Track} */ (cursor.recording.byId.get(actor.id));
    const isFollowed = track === cursor.track;
    const since = cursor.time - (isFollowed ? FOLLOWED_HISTORY_S : OTHERS_HISTORY_S);
    const weight = isFollowed ? 1 : 0.6;
    if (isTicked("show-path"))
      drawPath(marks, track, cursor.recording.tickAt(since), cursor.tick, weight);
    if (isTicked("show-waypoints")) marks.waypoints(pointOf(actor), actor.state.waypoints);
    for (const report of between(track.reports, since, cursor.time))
      drawReport(marks, report, weight);
  }
  return (isTicked("show-misses") ? notableMisses(cursor, FOLLOWED_HISTORY_S) : []).map(
    (report) => ({
      text: metresText(missOf(report).length()),
      point: vectorAt(report.reported).addScaledVector(missOf(report), -0.5),
      className: "miss",
    }),
  );
}

/**
 * Return the followed object's recent misses, newest first.
 * @param {Cursor} cursor
 * @param {number} seconds
 */
export function notableMisses({ track, time }, seconds) {
  return between(track.reports, time - seconds, time)
    .filter((report) => missOf(report).length() >= NOTABLE_MISS_M)
    .reverse();
}

/**
 * @param {Marks} marks
 * @param {Track} track
 * @param {number} first
 * @param {number} last
 * @param {number} weight
 */
function drawPath(marks, track, first, last, weight) {
  if (track.cells.isSteady(first, last)) return;
  const places = Array.from({ length: last - first + 1 }, (_, n) => track.placeAt(first + n));
  marks.path(
    places.map((place) => place && pointOf(place)),
    3 * weight,
  );
}

/** @param {Marks} marks @param {Report} report @param {number} weight */
function drawReport(marks, report, weight) {
  const reported = vectorAt(report.reported);
  if (isTicked("show-reports")) marks.dot(reported, "report", 9 * weight);
  if (report.simulated && isTicked("show-misses"))
    marks.miss(reported, vectorAt(report.simulated), 4 * weight);
}
