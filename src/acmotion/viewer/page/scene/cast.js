/**
 * The figures on stage, each made of its parts and posed by the frame that was playing.
 * @import {Actor, Assets, Clip, FigureData} from "#page/data/types.js"
 * @import {Library} from "#page/scene/library.js"
 * @import {MeshLambertMaterialParameters} from "three"
 */
import { GreaterDepth, Group, Mesh, MeshBasicMaterial } from "three";
import { pointOf, rotationAt, vectorAt } from "#page/data/space.js";
import { tone } from "#page/ui/palette.js";

const POSE_NUMBERS = 7;
const NO_POSE = [0, 0, 0, 1, 0, 0, 0];
const HIDDEN_OPACITY = 0.35;
const GHOSTLY = { transparent: true, opacity: 0.45, depthTest: false, emissiveMap: null };
// Silhouettes are drawn between scenery and figures, so one shows only where scenery hides it.
const SILHOUETTE_ORDER = 1;
const FIGURE_ORDER = 2;

export class Cast {
  group = new Group();
  /** @type {FigureData[]} */
  #figures = [];
  /** @type {Clip[]} */
  #clips = [];
  /** @type {Map<string, Group>} By object id. */
  #onStage = new Map();
  #silhouette = new MeshBasicMaterial({
    color: 0x3d6f9e,
    depthFunc: GreaterDepth,
    depthWrite: false,
  });

  /** @param {Library} library */
  constructor(library) {
    this.library = library;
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
      this.#pose(root, actor);
      this.#paint(root, actor, this.#figures[figure], actor.id === focusId);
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

  /** A figure holds parts, a part a mesh for each material, and a mesh its silhouette. */
  #build(/** @type {number} */ figure) {
    const root = new Group();
    root.userData.figure = figure;
    for (const [meshIndex, ...scale] of this.#figures[figure].parts) {
      const part = new Group();
      part.scale.fromArray(scale);
      for (const { geometry, material } of this.library.batches(meshIndex)) {
        const silhouette = new Mesh(geometry, this.#silhouette);
        silhouette.renderOrder = SILHOUETTE_ORDER;
        const mesh = new Mesh(geometry).add(silhouette);
        mesh.userData.material = material;
        mesh.renderOrder = FIGURE_ORDER;
        part.add(mesh);
      }
      root.add(part);
    }
    return root;
  }

  /** @param {Group} root @param {Actor} actor */
  #pose(root, actor) {
    const { clip, rest, scale } = actor.state;
    const playing = clip === undefined ? [] : (this.#clips[clip][actor.frame] ?? []);
    const resting = rest === undefined ? [] : this.#clips[rest][0];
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
    });
  }

  /** @param {Group} root @param {Actor} actor @param {FigureData} figure @param {boolean} isFocus */
  #paint(root, { kind, ghost, state }, figure, isFocus) {
    const color = figure.tinted ? tone(kind) : "white";
    const variant = `${color} ${ghost} ${state.hidden} ${isFocus}`;
    if (root.userData.variant === variant) return;
    root.userData.variant = variant;
    /** @type {MeshLambertMaterialParameters} */
    const changes = { color };
    if (state.hidden) Object.assign(changes, { transparent: true, opacity: HIDDEN_OPACITY });
    if (ghost) Object.assign(changes, GHOSTLY, { color: "black", emissive: tone(ghost) });
    for (const part of root.children) {
      for (const mesh of /** @type {Mesh[]} */ (part.children)) {
        const material = this.library.material(mesh.userData.material, variant, changes);
        mesh.material = material;
        mesh.castShadow = !material.transparent;
        mesh.children[0].visible = isFocus && !material.transparent && !material.alphaTest;
      }
    }
  }
}
