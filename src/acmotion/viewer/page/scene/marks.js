/** Lines and dots drawn over the world, afresh for each picture. @import {BufferGeometry} from "three" */
import {
  Color, CylinderGeometry, GreaterDepth, Group, InstancedMesh, Matrix4, MeshBasicMaterial, Quaternion,
  SphereGeometry, Vector3,
} from "three";
import { tone } from "../ui/palette.js";

const MOST_STROKES = 6000;
const MOST_DOTS = 1000;
const LIFT_M = 0.04;
const LONGEST_STEP_M = 2; // more in one tick is a relocation, and no part of a path
const BEHIND_OPACITY = 0.3;
const ALONG = new Vector3(0, 1, 0);

export class Marks {
  group = new Group();
  #strokes = batch(new CylinderGeometry(0.5, 0.5, 1, 6, 1, true), MOST_STROKES);
  #dots = batch(new SphereGeometry(0.5, 12, 8), MOST_DOTS);
  #pixel = 1;

  constructor() {
    this.group.add(this.#strokes, this.#dots, ghostOf(this.#strokes), ghostOf(this.#dots));
  }

  /**
   * @param {Vector3} centre Marks are stored relative to it: map coordinates are too big for a GPU.
   * @param {number} pixel The metres that a pixel covers there.
   */
  begin(centre, pixel) {
    this.group.position.copy(centre);
    this.#pixel = pixel;
    this.#strokes.count = this.#dots.count = 0;
  }

  /** @param {Vector3} from @param {Vector3} to @param {string} colour @param {number} pixels */
  stroke(from, to, colour, pixels) {
    const span = to.clone().sub(from);
    const width = pixels * this.#pixel;
    const size = new Vector3(width, span.length(), width);
    const turn = new Quaternion().setFromUnitVectors(ALONG, span.normalize());
    if (size.y > 0) this.#put(this.#strokes, from.clone().lerp(to, 0.5), turn, size, colour);
  }

  /** @param {Vector3} point @param {string} colour @param {number} pixels */
  dot(point, colour, pixels) {
    const size = new Vector3().setScalar(pixels * this.#pixel);
    this.#put(this.#dots, point, new Quaternion(), size, colour);
  }

  /** @param {(Vector3 | undefined)[]} points One a tick, if there is one. @param {number} pixels */
  path(points, pixels) {
    points.forEach((to, index) => {
      const from = points[index - 1];
      if (from && to && from.distanceTo(to) < LONGEST_STEP_M) this.stroke(from, to, "path", pixels);
    });
  }

  /** @param {Vector3} from @param {Vector3} to Where the dot goes. @param {number} pixels */
  miss(from, to, pixels) {
    this.stroke(from, to, "miss", pixels);
    if (from.distanceTo(to) > 2 * pixels * this.#pixel) this.dot(to, "miss", 2.2 * pixels);
  }

  /** The waypoints that an object has yet to reach. @param {Vector3} from @param {number[][]} points */
  waypoints(from, points) {
    for (const point of points) {
      const next = new Vector3().fromArray(point);
      this.stroke(from, next, "waypoint", 2);
      this.dot(next, "waypoint", 12);
      from = next;
    }
  }

  /**
   * @param {InstancedMesh} mesh @param {Vector3} point @param {Quaternion} turn
   * @param {Vector3} size @param {string} colour
   */
  #put(mesh, point, turn, size, colour) {
    if (mesh.count === mesh.instanceMatrix.count) return;
    const local = point.clone().sub(this.group.position);
    local.z += LIFT_M;
    mesh.setMatrixAt(mesh.count, new Matrix4().compose(local, turn, size));
    mesh.setColorAt(mesh.count++, new Color(tone(colour)));
    for (const data of [mesh.instanceMatrix, mesh.instanceColor]) if (data) data.needsUpdate = true;
  }
}

/** @param {BufferGeometry} shape @param {number} most */
function batch(shape, most) {
  const mesh = new InstancedMesh(shape, new MeshBasicMaterial({ fog: false }), most);
  mesh.setColorAt(0, new Color());
  mesh.frustumCulled = false;
  return mesh;
}

/** The same marks again, faintly, where something stands in front of them. @param {InstancedMesh} mesh */
function ghostOf(mesh) {
  const material = new MeshBasicMaterial({ fog: false, transparent: true, opacity: BEHIND_OPACITY });
  material.setValues({ depthFunc: GreaterDepth, depthWrite: false });
  const { geometry, instanceMatrix, instanceColor } = mesh;
  const ghost = new InstancedMesh(geometry, material, 0);
  Object.assign(ghost, { instanceMatrix, instanceColor, frustumCulled: false });
  ghost.onBeforeRender = () => (ghost.count = mesh.count);
  return ghost;
}
