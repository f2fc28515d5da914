/**
 * Where the camera goes: over the followed object's shoulder, across an episode, or above the map.
 * @import {Vector3} from "three"
 * @import {Actor} from "#page/data/types.js"
 * @import {Stage} from "#page/scene/stage.js"
 * @import {Cursor} from "#page/replay/cursor.js"
 * @import {Episode} from "#page/replay/episode.js"
 */
import { blockOf, headingOf, isIndoors, pointOf } from "#page/data/space.js";
import { byId, isTicked } from "#page/ui/dom.js";

const THREE_QUARTER_VIEW = 0.7; // radians
const INDOOR_PITCH = 0.55;
const OUTDOOR_PITCH = 0.28;
const EPISODE_PITCH = 0.5;
const USUAL_DISTANCE_M = 13;
const LEAST_EPISODE_DISTANCE_M = 8;
const LEAST_MAP_DISTANCE_M = 60;
const HEADROOM_M = 2.2;
const ROUTE_STEP_M = 0.5;
const CLEARANCE_PIXELS = 34; // Labels need this much room around a point.

export class Director {
  /** @type {Vector3 | undefined} The camera circles this, if it is not following the object. */
  anchor;
  /** @type {number | undefined} Nothing below this height may be cut away. */
  top;
  /** @type {(Vector3 | undefined)[]} On the map, all of the followed object's way near here. */
  route = [];
  /** @type {Episode | undefined} */
  #episode;
  #block = 0;

  /** @param {Stage} stage @param {Cursor} cursor */
  constructor(stage, cursor) {
    this.stage = stage;
    this.cursor = cursor;
  }

  /** The followed object now, or else as it was last or first seen. */
  get focus() {
    const { track, tick } = this.cursor;
    return /** @type {Actor} */ (track.at(track.nearestPresence(tick)));
  }

  /** The caption must already be showing, since this keeps clear of it. @param {Episode} [episode] */
  frame(episode) {
    const { orbit } = this.stage;
    const { focus } = this;
    this.#episode = episode;
    this.#block = blockOf(focus.cell);
    this.anchor = this.top = undefined;
    orbit.reset();
    orbit.isOverhead = isTicked("map");
    orbit.yaw = headingOf(focus) + THREE_QUARTER_VIEW;
    orbit.pitch = isIndoors(focus.cell) ? INDOOR_PITCH : OUTDOOR_PITCH;
    orbit.distance = USUAL_DISTANCE_M;
    this.route = orbit.isOverhead ? this.#route() : [];
    if (episode) {
      const across = episode.ends[1].clone().sub(episode.ends[0]);
      if (across.x || across.y) orbit.yaw = Math.atan2(across.x, across.y) - Math.PI / 2;
      orbit.pitch = EPISODE_PITCH;
      this.#fit([pointOf(focus), ...episode.points()], LEAST_EPISODE_DISTANCE_M);
    } else if (orbit.isOverhead) {
      const points = this.route.filter((point) => point !== undefined);
      this.#fit([pointOf(focus), ...points], LEAST_MAP_DISTANCE_M);
    }
  }

  /** Frame the object again once the cursor has left the episode, or the part of the map. */
  keepUp() {
    const hasLeftMap =
      this.stage.orbit.isOverhead && !this.stage.canSee(this.focus.cell, this.#block);
    if (this.#episode ? !this.#episode.holds(this.cursor) : hasLeftMap) this.frame();
  }

  /** @param {Vector3[]} points @param {number} least The camera comes no nearer, in metres. */
  #fit(points, least) {
    const stage = this.stage.element.getBoundingClientRect();
    const [caption, legend] = ["caption", "legend"].map((id) => byId(id).getBoundingClientRect());
    const margins = {
      top: Math.max(0, caption.bottom - stage.top) + CLEARANCE_PIXELS,
      bottom: stage.bottom - legend.top + CLEARANCE_PIXELS,
      side: 2.5 * CLEARANCE_PIXELS,
    };
    const heads = points.map((point) => point.clone().setZ(point.z + HEADROOM_M));
    this.anchor = this.stage.orbit.fit([...points, ...heads], margins, least);
    this.top = points.reduce((most, { z }) => Math.max(most, z), -Infinity);
  }

  /** It has a gap wherever the object was out of sight, or was put somewhere else. */
  #route() {
    const { track } = this.cursor;
    const { cell } = this.focus;
    /** @type {(Vector3 | undefined)[]} */
    const route = [];
    for (const tick of track.cells.ticks) {
      const place = track.placeAt(tick);
      const point =
        place && this.stage.canSee(cell, blockOf(place.cell)) ? pointOf(place) : undefined;
      const last = route.at(-1);
      if (point && last ? point.distanceTo(last) >= ROUTE_STEP_M : point !== last)
        route.push(point);
    }
    return route;
  }
}
