/**
 * The figures on stage, each made of its parts and posed by the frame that was playing.
 * @import {Actor, Assets, Clip, FigureData, MeshData} from "#page/data/types.js"
 * @import {BufferGeometry} from "three"
 */
import { GreaterDepth, Group, Mesh, MeshBasicMaterial, MeshLambertMaterial } from "three";
import { pointOf, rotationAt, vectorAt } from "#page/data/space.js";
import { tone } from "#page/ui/palette.js";
import { geometryOf } from "#page/scene/geometry.js";

const POSE_NUMBERS = 7;
const NO_POSE = [0, 0, 0, 1, 0, 0, 0];
const HIDDEN_OPACITY = 0.35;
// Silhouettes are drawn between scenery and figures, so one shows only where scenery hides it.
const SILHOUETTE_ORDER = 1;
const FIGURE_ORDER = 2;

export class Cast {
  group = new Group();
  /** @type {FigureData[]} */
  #figures = [];
  /** @type {Clip[]} */
  #clips = [];
  /** @type {BufferGeometry[]} */
  #geometries = [];
  /** @type {Map<string, MeshLambertMaterial>} */
  #materials = new Map();
  /** @type {Map<string, Group>} By object id. */
  #onStage = new Map();
  #silhouette = new MeshBasicMaterial({
    color: 0x3d6f9e,
    depthFunc: GreaterDepth,
    depthWrite: false,
  });

  /** @param {MeshData[]} meshes */
  constructor(meshes) {
    this.meshes = meshes;
  }

  /** @param {Assets} assets */
  add({ figures, clips }) {
    this.#figures = this.#figures.concat(figures);
    this.#clips = this.#clips.concat(clips);
  }

  /** @param {Actor[]} actors @param {string} focusId The one that shows through walls. */
  show(actors, focusId) {
    const before = this.#onStage;
    this.#onStage = new Map();
    this.group.clear();
    for (const actor of actors) {
      const { figure } = actor.state;
      if (figure === undefined) continue;
      let root = before.get(actor.id);
      if (root?.userData.figure !== figure) root = this.#build(figure);
      this.#pose(root, actor, this.#figures[figure]);
      for (const part of root.children) part.children[0].visible = actor.id === focusId;
      this.#onStage.set(actor.id, root);
      this.group.add(root);
    }
  }

  /** @param {Actor} actor */
  heightOf({ state }) {
    return state.figure === undefined ? 0 : this.#figures[state.figure].height * state.scale;
  }

  /** The parts of an object as they were last drawn. @param {string} id */
  partsOf(id) {
    return this.#onStage.get(id)?.children ?? [];
  }

  /** @param {number} figure */
  #build(figure) {
    const root = new Group();
    root.userData.figure = figure;
    for (const part of this.#figures[figure].parts) {
      const mesh = new Mesh((this.#geometries[part[0]] ??= geometryOf(this.meshes[part[0]])));
      mesh.scale.fromArray(part, 1);
      mesh.castShadow = true;
      mesh.renderOrder = FIGURE_ORDER;
      const silhouette = new Mesh(mesh.geometry, this.#silhouette);
      silhouette.renderOrder = SILHOUETTE_ORDER;
      root.add(mesh.add(silhouette));
    }
    return root;
  }

  /** @param {Group} root @param {Actor} actor @param {FigureData} figure */
  #pose(root, actor, figure) {
    const { clip, rest, scale, hidden } = actor.state;
    const playing = clip === undefined ? [] : (this.#clips[clip][actor.frame] ?? []);
    const resting = rest === undefined ? [] : this.#clips[rest][0];
    const material = this.#material(figure.tinted ? tone(actor.kind) : "white", hidden);
    root.userData.id = actor.id;
    root.position.copy(pointOf(actor));
    root.quaternion.copy(rotationAt(actor.pose, 3));
    root.scale.setScalar(scale);
    root.children.forEach((part, index) => {
      const at = index * POSE_NUMBERS;
      const source = [playing, resting].find((poses) => at < poses.length);
      const pose = source?.slice(at, at + POSE_NUMBERS) ?? NO_POSE;
      part.position.copy(vectorAt(pose));
      part.quaternion.copy(rotationAt(pose, 3));
      /** @type {Mesh} */ (part).material = material;
    });
  }

  /** @param {string} color @param {boolean} transparent */
  #material(color, transparent) {
    const key = `${color} ${transparent}`;
    const opacity = transparent ? HIDDEN_OPACITY : 1;
    const material =
      this.#materials.get(key) ??
      new MeshLambertMaterial({ vertexColors: true, color, transparent, opacity });
    this.#materials.set(key, material);
    return material;
  }
}
