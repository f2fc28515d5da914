/** Sky, haze and a sun whose shadows follow the camera. @import {Scene} from "three" */
import { Color, DirectionalLight, Fog, HemisphereLight, Vector3 } from "three";

const SKY = 0xa9c4dd;
const UNDERGROUND = 0x11161e;
const TOWARDS_SUN = new Vector3(-22, -34, 70);
const SHADOW_PIXELS = 1024;
const LEAST_SHADOW_REACH_M = 16;

export class Lighting {
  #sun = new DirectionalLight(0xfff3e0, 1.7);
  #haze = new Fog(SKY);

  /** @param {Scene} scene */
  constructor(scene) {
    const ambient = new HemisphereLight(0xe8f0ff, 0x8a837a, 2.1);
    ambient.position.set(0.3, 0.1, 1);
    this.#sun.castShadow = true;
    this.#sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.#sun.shadow.normalBias = 0.04;
    scene.add(ambient, this.#sun, this.#sun.target);
    scene.fog = this.#haze;
    scene.background = this.background = new Color();
  }

  /** @param {Vector3} target @param {number} distance The camera's. @param {boolean} underground */
  follow(target, distance, underground) {
    this.background.setHex(underground ? UNDERGROUND : SKY);
    this.#haze.color.copy(this.background);
    this.#haze.near = distance + (underground ? 5 : 20);
    this.#haze.far = 2 * distance + (underground ? 60 : 220);
    this.#sun.target.position.copy(target);
    this.#sun.position.addVectors(target, TOWARDS_SUN);
    const reach = Math.max(LEAST_SHADOW_REACH_M, 1.5 * distance);
    const { camera } = this.#sun.shadow;
    Object.assign(camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    camera.updateProjectionMatrix();
  }
}
