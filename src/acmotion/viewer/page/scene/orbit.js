/**
 * A camera that circles whatever it follows. Drag turns it, Shift-drag pans, the wheel zooms.
 * Overhead it looks straight down with north at the top, and any drag pans.
 * @typedef {{top: number, bottom: number, side: number}} Margins In pixels.
 */
import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";

const FIELD_OF_VIEW_DEGREES = 45;
const HALF_HEIGHT = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2)); // at 1 m away
const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
const PITCH_LIMITS = /** @type {const} */ ([0.02, 1.55]);
const DISTANCE_LIMITS_M = /** @type {const} */ ([2, 3000]);
const LEAST_FREE_SHARE = 0.2; // Margins leave at least so much of a small window.
const LEFT_BUTTON = 1;

export class Orbit {
  camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  target = new Vector3();
  pan = new Vector3();
  /** The way it looks, in radians clockwise from north. */
  yaw = 0;
  pitch = 0.45;
  distance = 11;
  isOverhead = false;
  canPan = true;
  /** The target is drawn so many pixels below the middle. */
  #drop = 0;

  /** @param {HTMLElement} element @param {() => void} onChange */
  constructor(element, onChange) {
    this.element = element;
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointermove", (event) => {
      if (event.buttons !== LEFT_BUTTON || !element.hasPointerCapture(event.pointerId)) return;
      const isPan = this.canPan && (event.shiftKey || this.isOverhead);
      if (isPan) this.#slide(event.movementX, event.movementY);
      else this.#turn(event.movementX, event.movementY);
      onChange();
    });
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      const distance = this.distance * Math.exp(event.deltaY * ZOOM_PER_PIXEL);
      this.distance = MathUtils.clamp(distance, ...DISTANCE_LIMITS_M);
      onChange();
    });
  }

  /** The metres that one pixel covers at the target. */
  get pixel() {
    return (2 * this.distance * HALF_HEIGHT) / Math.max(1, this.element.clientHeight);
  }

  reset() {
    this.pan.set(0, 0, 0);
    this.#drop = 0;
  }

  /** @param {Vector3} point @param {number} heading Added to the yaw, to make a chase camera. */
  aim(point, heading) {
    const { camera, element } = this;
    const [width, height] = [element.clientWidth, element.clientHeight].map((n) => Math.max(1, n));
    const [yaw, pitch] = this.isOverhead ? [0, Math.PI / 2] : [this.yaw + heading, this.pitch];
    camera.rotation.set(Math.PI / 2 - pitch, 0, -yaw, "ZXY");
    this.target.addVectors(point, this.pan);
    camera.position.set(0, 0, this.distance).applyQuaternion(camera.quaternion).add(this.target);
    camera.near = Math.max(0.3, this.distance / 100);
    camera.far = 1500 + 2 * this.distance;
    camera.setViewOffset(width, height, 0, -this.#drop, width, height);
  }

  /**
   * Back away until every point is inside the margins, and return the point to aim at.
   * @param {Vector3[]} points @param {Margins} margins @param {number} least Metres.
   */
  fit(points, { top, bottom, side }, least) {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.aim(points[0], 0);
    const inverse = this.camera.quaternion.clone().invert();
    const seen = points.map((point) => point.clone().sub(points[0]).applyQuaternion(inverse));
    const middle = new Box3().setFromPoints(seen).getCenter(new Vector3());
    const across = (HALF_HEIGHT * Math.max(width - 2 * side, LEAST_FREE_SHARE * width)) / height;
    const up = HALF_HEIGHT * Math.max(1 - (top + bottom) / height, LEAST_FREE_SHARE);
    this.distance = seen
      .map((point) => point.sub(middle))
      .reduce(
        (most, { x, y, z }) => Math.max(most, z + Math.abs(x) / across, z + Math.abs(y) / up),
        least,
      );
    this.#drop = (top - bottom) / 2;
    return middle.applyQuaternion(this.camera.quaternion).add(points[0]);
  }

  /** @param {number} right @param {number} down */
  #turn(right, down) {
    this.yaw += right * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch + down * RADIANS_PER_PIXEL, ...PITCH_LIMITS);
  }

  /** @param {number} right @param {number} down */
  #slide(right, down) {
    const step = new Vector3(-right, down, 0).applyQuaternion(this.camera.quaternion);
    this.pan.addScaledVector(step, this.pixel);
  }
}
