/**
 * A path or a route, drawn on the world.
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Vector3} from "three"
 */
import { vectorAt } from "#page/data/space.js";

const DRAWN_WITHIN_M = 1500; // What is further off is behind a portal.

/**
 * @param {Marks} marks
 * @param {number[][][]} stretches Each is the points from one teleport to the next.
 * @param {Vector3} centre
 */
export function drawWay(marks, stretches, centre) {
  for (const points of stretches) {
    const isNear = points.some((point) => vectorAt(point).distanceTo(centre) < DRAWN_WITHIN_M);
    if (isNear && points.length > 1) marks.waypoints(vectorAt(points[0]), points, 9);
  }
}
