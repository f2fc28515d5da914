/**
 * One client's view of the driven character, from a chase camera.
 * @import {Actor, Assets} from "#page/data/types.js"
 * @import {Marks} from "#page/scene/marks.js"
 * @import {Vector3} from "three"
 * @typedef {{actors: Actor[], assets: Assets}} ViewFrame
 */
import { pointOf } from "#page/data/space.js";
import { Stage } from "#page/scene/stage.js";
import { drawWay } from "#page/scene/way.js";
import { make, setRows } from "#page/ui/dom.js";
import { NOTHING, axisRows, headingText, metresText, pointText } from "#page/ui/text.js";

const TRAIL_FRAMES = 150;
const SPEED_FRAMES = 6;
const CHASE_PITCH = 0.3;
const CHASE_DISTANCE_M = 10;
const VISIBLE_GAP_M = 0.1;
const FURTHEST_GAP_M = 100; // A larger gap means that a teleport is under way.

export class View {
  /** @type {Actor[]} */
  actors = [];
  /** @type {Actor | undefined} Kept when it goes out of sight, so that the camera stays. */
  focus;
  /** @type {number[][]} The points that are still ahead on its path. */
  way = [];
  /** @type {Vector3[]} */
  #trail = [];
  /** @type {number[]} One frame's is ragged, so the readout has their mean. */
  #speeds = [];
  #readout = make("dl");

  /** @param {string} heading @param {string} driverId @param {() => void} onChange */
  constructor(heading, driverId, onChange) {
    const canvasBox = make("div", "stage");
    const card = make("div", "card readout", make("h2", "", heading), this.#readout);
    this.element = make("section", "", canvasBox, card);
    this.driverId = driverId;
    this.stage = new Stage(canvasBox, onChange);
    Object.assign(this.stage.orbit, {
      pitch: CHASE_PITCH,
      distance: CHASE_DISTANCE_M,
      canPan: false,
    });
  }

  /** @param {ViewFrame} frame */
  take({ actors, assets }) {
    this.stage.add(assets);
    this.actors = actors;
    this.focus = actors.find(({ id }) => id === this.driverId) ?? this.focus;
    if (!this.focus) return;
    this.#trail = [...this.#trail.slice(-TRAIL_FRAMES), pointOf(this.focus)];
    this.#speeds = [...this.#speeds.slice(-SPEED_FRAMES), this.focus.speed];
  }

  /** @param {Actor | undefined} truth The character as its own client has it. */
  draw(truth) {
    const { actors, focus } = this;
    if (!focus || !truth) return;
    const gap = pointOf(truth).distanceTo(pointOf(focus));
    const annotate = (/** @type {Marks} */ marks) => {
      marks.path(this.#trail, 3);
      drawWay(marks, [[pointOf(focus).toArray(), ...this.way]], pointOf(focus));
      marks.waypoints(pointOf(focus), focus.state.waypoints);
      if (gap > VISIBLE_GAP_M && gap < FURTHEST_GAP_M)
        marks.miss(pointOf(focus), pointOf(truth), 4);
      return [];
    };
    this.stage.draw({ actors, focus, cutAway: true, names: true, chase: true, annotate });
    const speed = this.#speeds.reduce((sum, each) => sum + each) / this.#speeds.length;
    setRows(this.#readout, [
      ...axisRows(focus),
      ["Speed", `${speed.toFixed(1)} m/s, heading ${headingText(focus)}`],
      ["Origin", pointText(focus.pose)],
      ...(focus === truth ? [] : [["Off by", gap < FURTHEST_GAP_M ? metresText(gap) : NOTHING]]),
    ]);
  }
}
