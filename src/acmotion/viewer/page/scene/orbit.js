/** A camera that circles whatever it follows. Drag turns it, Shift-drag pans, the wheel zooms. */
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

const FIELD_OF_VIEW_DEGREES = 45;
const RADIANS_PER_PIXEL = 0.006;
const ZOOM_PER_PIXEL = 0.0012;
const PITCH_LIMITS = /** @type {const} */ ([0.02, 1.55]);
const DISTANCE_LIMITS_M = /** @type {const} */ ([2, 300]);
const LEFT_BUTTON = 1;

export class Orbit {
  camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES, 1, 0.3, 1500);
  target = new Vector3();
  pan = new Vector3();
  /** The way it looks, in radians clockwise from north. */
  yaw = 0;
  pitch = 0.45;
  distance = 11;

  /** @param {HTMLElement} element @param {() => void} onChange */
  constructor(element, onChange) {
    this.element = element;
    this.camera.up.set(0, 0, 1);
    element.addEventListener("pointerdown", (event) => element.setPointerCapture(event.pointerId));
    element.addEventListener("pointermove", (event) => {
      if (event.buttons !== LEFT_BUTTON || !element.hasPointerCapture(event.pointerId)) return;
      if (event.shiftKey) this.#slide(event.movementX, event.movementY);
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
    const height = 2 * this.distance * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2));
    return height / Math.max(1, this.element.clientHeight);
  }

  /** @param {Vector3} point @param {number} heading Added to the yaw, to make a chase camera. */
  aim(point, heading) {
    const yaw = this.yaw + heading;
    const level = Math.cos(this.pitch);
    const ahead = new Vector3(level * Math.sin(yaw), level * Math.cos(yaw), -Math.sin(this.pitch));
    this.target.addVectors(point, this.pan);
    this.camera.position.copy(this.target).addScaledVector(ahead, -this.distance);
    this.camera.lookAt(this.target);
    this.camera.aspect = this.element.clientWidth / Math.max(1, this.element.clientHeight);
    this.camera.updateProjectionMatrix();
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
