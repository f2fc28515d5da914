/**
 * One 3D view. It draws the actors that it is handed, and only when it is asked to.
 * @import {Actor, Assets} from "#page/data/types.js"
 * @import {Object3D} from "three"
 * @import {Label} from "#page/scene/labels.js"
 *
 * @typedef {object} Shot
 * @property {Actor[]} actors
 * @property {Actor} focus What the camera follows. It need not be among the actors.
 * @property {Vector3} [anchor] What the camera circles, in place of the focus.
 * @property {number} [top] The cut is made above this height, as well as above the focus.
 * @property {boolean} cutAway
 * @property {boolean} names
 * @property {boolean} [chase] Whether the camera turns with the focus.
 * @property {(marks: Marks, visible: Actor[]) => Label[]} annotate
 */
import { Quaternion, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { blockOf, headingOf, isIndoors, pointOf } from "#page/data/space.js";
import { Cast } from "#page/scene/cast.js";
import { Labels } from "#page/scene/labels.js";
import { Library } from "#page/scene/library.js";
import { Lighting } from "#page/scene/lighting.js";
import { Marks } from "#page/scene/marks.js";
import { Orbit } from "#page/scene/orbit.js";
import { Scenery } from "#page/scene/scenery.js";

const EYE_LEVEL = new Vector3(0, 0, 1.1);
const LABEL_GAP_M = 0.25;
const NAMED_WITHIN_M = { self: Infinity, player: 60, creature: 40, missile: 0, item: 4 };
const LEAST_FLOOR_Z = 0.5;
const MOST_PIXEL_RATIO = 2;

export class Stage {
  #scene = new Scene();
  #lighting = new Lighting(this.#scene);
  #scenery;
  #cast;
  #marks;
  #renderer = new WebGLRenderer({ antialias: true });

  /**
   * @param {HTMLElement} element
   * @param {() => void} onChange Called when it needs drawing again.
   */
  constructor(element, onChange) {
    this.element = element;
    this.library = new Library(onChange);
    this.#scenery = new Scenery(this.library);
    this.#cast = new Cast(this.library);
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.localClippingEnabled = true;
    element.append(this.#renderer.domElement);
    this.labels = new Labels(element);
    this.orbit = new Orbit(element, onChange);
    this.#marks = new Marks(this.orbit);
    this.#scene.add(this.#scenery.group, this.#cast.group, this.#marks.group);
    new ResizeObserver(onChange).observe(element);
    this.#renderer.domElement.addEventListener("webglcontextrestored", onChange);
  }

  /** @param {Assets} assets */
  add(assets) {
    this.library.add(assets);
    this.#scenery.add(assets);
    this.#cast.add(assets);
  }

  /** Whether a landblock is drawn from a cell. @param {number} cell @param {number} block */
  canSee(cell, block) {
    return this.#scenery.canSee(cell, block);
  }

  /** @param {Shot} shot */
  draw({ actors, focus, anchor, top = -Infinity, cutAway, names, chase, annotate }) {
    const { orbit } = this;
    const scenery = this.#scenery;
    const centre = pointOf(focus);
    scenery.showAround(focus.cell, Math.max(centre.z, top), cutAway);
    const visible = actors.filter(
      ({ cell, pose }) =>
        scenery.canSee(focus.cell, blockOf(cell)) && pose[2] < scenery.ceiling.constant,
    );
    this.#cast.show(visible, focus.id);
    orbit.aim(anchor ?? centre.clone().add(EYE_LEVEL), chase ? headingOf(focus) : 0);
    if (cutAway && !isIndoors(focus.cell)) scenery.clearView(orbit.camera.position, centre);
    this.#lighting.follow(orbit.target, orbit.distance, scenery.isUnderground(focus.cell));
    this.#marks.begin();
    const notes = annotate(this.#marks, visible);
    this.#fit();
    this.#renderer.render(this.#scene, orbit.camera);
    this.labels.show([...notes, ...(names ? this.#names(visible, focus) : [])], orbit.camera);
  }

  /**
   * The id of the figure under the pointer.
   * @param {MouseEvent} event
   * @returns {string | undefined}
   */
  pick(event) {
    return this.#rayThrough(event)
      .intersectObject(this.#cast.group)
      .map((hit) => hit.object.parent?.parent?.userData.id?.split(" ")[0])
      .find(Boolean);
  }

  /**
   * The point of the first floor that is drawn under the pointer.
   * @param {MouseEvent} event
   */
  groundAt(event) {
    /** @type {Object3D[]} */
    const drawn = [];
    this.#scenery.group.traverseVisible((each) => drawn.push(each));
    const top = this.#scenery.ceiling.constant;
    return this.#rayThrough(event)
      .intersectObjects(drawn, false)
      .find(({ face, point }) => face && face.normal.z > LEAST_FLOOR_Z && point.z < top)?.point;
  }

  /** @param {MouseEvent} event */
  #rayThrough({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const spot = new Vector2(
      (2 * (clientX - left)) / width - 1,
      1 - (2 * (clientY - top)) / height,
    );
    const ray = new Raycaster();
    ray.setFromCamera(spot, this.orbit.camera);
    return ray;
  }

  /**
   * Each part's pose on the map, read back from the matrices last drawn with.
   * @param {string} id
   */
  drawnParts(id) {
    return this.#cast.partsOf(id).map((part) => {
      const [origin, rotation] = [new Vector3(), new Quaternion()];
      part.matrixWorld.decompose(origin, rotation, new Vector3());
      return [...origin, rotation.w, rotation.x, rotation.y, rotation.z];
    });
  }

  /** The pixel of the window at which a point was last drawn. @param {number[]} point */
  spotOf(point) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const { x, y } = new Vector3().fromArray(point).project(this.orbit.camera);
    return [left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2].map(Math.round);
  }

  /** What the last picture took, and what is being kept for the next. */
  get cost() {
    const { render, memory } = this.#renderer.info;
    const landblocks = this.#scenery.group.children.length;
    return { calls: render.calls, geometries: memory.geometries, landblocks };
  }

  #fit() {
    const { clientWidth, clientHeight } = this.element;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const size = new Vector2(clientWidth, clientHeight).multiplyScalar(ratio).floor();
    if (!size.equals(this.#renderer.getSize(new Vector2())))
      this.#renderer.setSize(size.x, size.y, false);
  }

  /**
   * Return the labels to show, nearest first.
   * @param {Actor[]} actors
   * @param {Actor} focus
   * @returns {Label[]}
   */
  #names(actors, focus) {
    const centre = pointOf(focus);
    return actors
      .filter(({ name }) => name)
      .map((actor) => ({
        actor,
        away: actor.id === focus.id ? -2 : actor.ghost ? -1 : pointOf(actor).distanceTo(centre),
      }))
      .filter(
        ({ actor, away }) => away < NAMED_WITHIN_M[actor.kind] && actor.state.figure !== undefined,
      )
      .sort((a, b) => a.away - b.away)
      .map(({ actor }) => ({
        text: actor.name,
        point: pointOf(actor).add(new Vector3(0, 0, this.#cast.heightOf(actor) + LABEL_GAP_M)),
        className: actor.id === focus.id ? `${actor.kind} chosen` : (actor.ghost ?? actor.kind),
        insists: actor.id === focus.id || Boolean(actor.ghost),
      }));
  }
}
