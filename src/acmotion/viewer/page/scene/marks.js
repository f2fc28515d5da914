/**
 * Lines and dots drawn over the world, afresh for each picture. They are flat shapes that face the
 * camera, sized in pixels, in one mesh: software WebGL is very slow at instancing.
 * @import {Orbit} from "#page/scene/orbit.js"
 */
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  GreaterDepth,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";
import { tone } from "#page/ui/palette.js";

const MOST_CORNERS = 180_000;
const DOT_SIDES = 12;
const LONGEST_STEP_M = 2; // A longer step in one tick is a relocation, and is not drawn.
const BEHIND_OPACITY = 0.45;
/** Each kind of mark moves this part of the way to the camera, to clear what is under it. */
const LIFTS = {
  route: 0.015,
  teleport: 0.0155,
  path: 0.016,
  waypoint: 0.017,
  miss: 0.018,
  server: 0.019,
  client: 0.02,
  item: 0.021,
  missile: 0.021,
  creature: 0.021,
  player: 0.022,
  self: 0.023,
  glitch: 0.6, // It is seen through floors and figures.
};
const ARROW_PIXELS = 4;
const ARROWHEAD_PIXELS = 16;

export class Marks {
  group = new Group();
  #corners = new BufferAttribute(new Float32Array(3 * MOST_CORNERS), 3);
  #colours = new BufferAttribute(new Float32Array(3 * MOST_CORNERS), 3);
  #geometry = new BufferGeometry()
    .setAttribute("position", this.#corners)
    .setAttribute("color", this.#colours);

  /** @param {Orbit} orbit */
  constructor(orbit) {
    this.orbit = orbit;
    const plain = new MeshBasicMaterial({ vertexColors: true, fog: false, side: DoubleSide });
    plain.setValues({ transparent: true, forceSinglePass: true });
    const behind = plain.clone();
    behind.setValues({ opacity: BEHIND_OPACITY, depthFunc: GreaterDepth, depthWrite: false });
    for (const [renderOrder, material] of [behind, plain].entries()) {
      this.group.add(
        Object.assign(new Mesh(this.#geometry, material), { frustumCulled: false, renderOrder }),
      );
    }
  }

  /** Marks are kept relative to the camera, because map coordinates are too big for a GPU. */
  begin() {
    this.group.position.copy(this.orbit.camera.position);
    this.#geometry.setDrawRange(0, 0);
    this.#corners.needsUpdate = this.#colours.needsUpdate = true;
  }

  /** @param {(Vector3 | undefined)[]} points One a tick, if there is one. @param {number} pixels */
  path(points, pixels) {
    points.forEach((to, index) => {
      const from = points[index - 1];
      if (from && to && from.distanceTo(to) < LONGEST_STEP_M)
        this.#stroke(from, to, "path", pixels);
    });
  }

  /** A long way, thinned to what can be seen of it. @param {(Vector3 | undefined)[]} points */
  route(points) {
    let from = points[0];
    points.forEach((to, index) => {
      const last = points[index - 1];
      if (!from || !last || !to || last.distanceTo(to) > 2 * LONGEST_STEP_M) from = to;
      else if (from.distanceTo(to) > 3 * this.orbit.pixel) {
        this.#stroke(from, to, "route", 2);
        from = to;
      }
    });
  }

  /** @param {Vector3} from @param {Vector3} to */
  arrow(from, to) {
    const [tail, tip] = [this.#seen(from, "glitch"), this.#seen(to, "glitch")];
    const across = tail.clone().cross(tip).normalize();
    const along = across.clone().cross(tip).normalize();
    const half = this.#halfWidth(tip, ARROWHEAD_PIXELS);
    const base = tip.clone().addScaledVector(along, -2 * half);
    const barbs = [half, -half].map((side) => base.clone().addScaledVector(across, side));
    const pixels = tail.angleTo(tip) * (this.orbit.distance / this.orbit.pixel);
    const neck = from.clone().lerp(to, Math.max(0, 1 - ARROWHEAD_PIXELS / 2 / pixels));
    this.#stroke(from, neck, "glitch", ARROW_PIXELS);
    this.#fill([tip, ...barbs], "glitch");
    this.dot(from, "glitch", 2.5 * ARROW_PIXELS);
  }

  /** @param {Vector3} from @param {Vector3} to Where the dot goes. @param {number} pixels */
  miss(from, to, pixels) {
    this.#stroke(from, to, "miss", pixels);
    if (from.distanceTo(to) > 2 * pixels * this.orbit.pixel) this.dot(to, "miss", 2.2 * pixels);
  }

  /**
   * The waypoints that an object has yet to reach.
   * @param {Vector3} from
   * @param {number[][]} points
   * @param {number} pixels The size of each dot.
   */
  waypoints(from, points, pixels = 16) {
    for (const point of points) {
      const next = new Vector3().fromArray(point);
      this.#stroke(from, next, "waypoint", 2);
      this.dot(next, "waypoint", pixels);
      from = next;
    }
  }

  /** @param {Vector3} point @param {keyof typeof LIFTS} kind @param {number} pixels */
  dot(point, kind, pixels) {
    const centre = this.#seen(point, kind);
    const radius = this.#halfWidth(centre, pixels);
    const rim = Array.from({ length: DOT_SIDES }, (_, side) => {
      const angle = (2 * Math.PI * side) / DOT_SIDES;
      const spoke = new Vector3(Math.cos(angle), Math.sin(angle), 0).multiplyScalar(radius);
      return spoke.applyQuaternion(this.orbit.camera.quaternion).add(centre);
    });
    this.#fill(rim, kind);
  }

  /**
   * @param {Vector3} from
   * @param {Vector3} to
   * @param {keyof typeof LIFTS} kind
   * @param {number} pixels
   */
  #stroke(from, to, kind, pixels) {
    if (from.equals(to)) return;
    const [a, b] = [this.#seen(from, kind), this.#seen(to, kind)];
    const across = a.clone().cross(b).normalize();
    const edge = (/** @type {Vector3} */ end, /** @type {number} */ side) =>
      end.clone().addScaledVector(across, side * this.#halfWidth(end, pixels));
    this.#fill([edge(a, 1), edge(a, -1), edge(b, -1), edge(b, 1)], kind);
  }

  /** @param {Vector3} point @param {keyof typeof LIFTS} kind */
  #seen(point, kind) {
    return point
      .clone()
      .sub(this.group.position)
      .multiplyScalar(1 - LIFTS[kind]);
  }

  /** @param {Vector3} seen @param {number} pixels */
  #halfWidth(seen, pixels) {
    return (pixels * this.orbit.pixel * seen.length()) / this.orbit.distance / 2;
  }

  /** @param {Vector3[]} outline Convex. @param {string} kind */
  #fill(outline, kind) {
    const { r, g, b } = new Color(tone(kind));
    const range = this.#geometry.drawRange;
    for (let next = 2; next < outline.length && range.count < MOST_CORNERS; next++) {
      for (const { x, y, z } of [outline[0], outline[next - 1], outline[next]]) {
        this.#corners.setXYZ(range.count, x, y, z);
        this.#colours.setXYZ(range.count++, r, g, b);
      }
    }
  }
}
