/**
 * The ground, buildings, rooms and inferred floors around the focus.
 *
 * A room's faces look inwards, so its ceiling and near walls vanish by themselves when seen from
 * outside. Cutting away also drops the buildings' shells, and everything overhead. Outdoors, only
 * buildings are cut, and only while one is in the camera's way.
 *
 * @import {Assets, LandData, Triangles} from "#page/data/types.js"
 * @import {Library} from "#page/scene/library.js"
 */
import {
  CanvasTexture,
  Group,
  InstancedMesh,
  LineBasicMaterial,
  Mesh,
  MeshLambertMaterial,
  Plane,
  Raycaster,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from "three";
import { blockOf, blocksApart, cornerOf, isIndoors } from "#page/data/space.js";
import { slabsOf } from "#page/scene/floors.js";
import { geometryOf } from "#page/scene/geometry.js";
import { instancesOf } from "#page/scene/instances.js";

const HEADROOM_M = 2.4; // The cut is made just under a door's lintel.
const KNEE_HEIGHT_M = 0.5;
const CLEARED_SHARE = 0.35; // of the way from the focus to the camera
const NO_CEILING_M = 1e6;
const KEPT_BLOCKS = 2; // A landblock that is further away than this is dropped.
const GRID_M = 2;
const GRID_PIXELS = 128;

export class Scenery {
  group = new Group();
  /** Only what is below this plane is drawn. */
  ceiling = new Plane(new Vector3(0, 0, -1), NO_CEILING_M);
  #roomCeiling = this.ceiling.clone();
  /** @type {Map<number, LandData>} */
  #lands = new Map();
  /** @type {Map<number, number[]>} */
  #tiles = new Map();
  /** @type {Map<number, Group>} Built when first in sight. */
  #built = new Map();
  // Outlines must win over their faces, and a house's floor over the ground under it.
  #solid = { clippingPlanes: [this.ceiling], ...setBack(1) };
  #walls = { ...this.#solid, clippingPlanes: [this.#roomCeiling] };
  #ruled = new MeshLambertMaterial({
    vertexColors: true,
    map: gridTexture(),
    clippingPlanes: [this.ceiling],
    ...setBack(2),
  });
  #ink = new LineBasicMaterial({
    color: 0,
    transparent: true,
    opacity: 0.18,
    clippingPlanes: [this.ceiling],
  });
  #roomInk = Object.assign(this.#ink.clone(), { clippingPlanes: [this.#roomCeiling] });

  /** @param {Library} library */
  constructor(library) {
    this.library = library;
  }

  /** @param {Assets} assets */
  add({ lands, floors }) {
    for (const land of lands) this.#lands.set(land.block, land);
    for (const { block, tiles } of floors) {
      this.#tiles.set(block, (this.#tiles.get(block) ?? []).concat(tiles));
      this.#discard(block);
    }
  }

  /** Whether there is no sky over a cell. @param {number} cell */
  isUnderground(cell) {
    const land = this.#lands.get(blockOf(cell));
    return !land || (land.dungeon && isIndoors(cell));
  }

  /**
   * Dungeons overlap on the map, so from inside one no other landblock is shown.
   * @param {number} cell
   * @param {number} block
   */
  canSee(cell, block) {
    const reach = isIndoors(cell) && this.isUnderground(cell) ? 0 : 1;
    return blocksApart(blockOf(cell), block) <= reach;
  }

  /** @param {number} cell @param {number} height Of the focus. @param {boolean} cutAway */
  showAround(cell, height, cutAway) {
    const isCut = cutAway && isIndoors(cell);
    const underground = this.isUnderground(cell);
    this.ceiling.constant = isCut ? height + HEADROOM_M : NO_CEILING_M;
    this.#roomCeiling.constant = this.ceiling.constant;
    for (const [block, group] of this.#built) {
      group.visible = false;
      if (blocksApart(blockOf(cell), block) > KEPT_BLOCKS) this.#discard(block);
    }
    for (const block of [...this.#lands.keys(), ...this.#tiles.keys()]) {
      if (!this.canSee(cell, block)) continue;
      const group = this.#built.get(block) ?? this.#build(block);
      group.visible = true;
      for (const mesh of group.children) {
        if (mesh.name === "buildings") mesh.visible = !isCut;
        if (mesh.name === "ground") mesh.visible = !underground;
      }
    }
  }

  /**
   * Cut buildings down if one hides a place from the camera, or the ground just before it.
   * @param {Vector3} eye @param {Vector3} place
   */
  clearView(eye, place) {
    const blocks = this.group.children.filter((block) => block.visible);
    const shells = blocks.flatMap((block) => block.getObjectByName("buildings") ?? []);
    const faces = shells.flatMap(({ children }) => children.filter((each) => each.receiveShadow));
    const knees = place.clone().setZ(place.z + KNEE_HEIGHT_M);
    const before = knees.clone().lerp(eye, CLEARED_SHARE).setZ(knees.z);
    /** @type {(from: Vector3, to: Vector3) => boolean} */
    const hits = (from, to) => {
      const ray = new Raycaster(from, to.clone().sub(from).normalize(), 0, from.distanceTo(to));
      return ray.intersectObjects(faces).length > 0;
    };
    // A wall is hit only from its front, and the camera may be inside the building.
    if (![knees, before].some((point) => hits(eye, point) || hits(point, eye))) return;
    for (const shell of shells) shell.visible = false;
    this.#roomCeiling.constant = knees.z;
  }

  /** @param {number} block */
  #build(block) {
    const group = new Group();
    const land = this.#lands.get(block);
    if (land) {
      group.add(...land.ground.map((triangles) => this.#ground("ground", triangles)));
      for (const name of /** @type {const} */ (["buildings", "rooms", "fixtures"])) {
        const style =
          name === "rooms"
            ? { name, changes: this.#walls, ink: this.#roomInk }
            : { name: "scenery", changes: this.#solid, ink: this.#ink };
        const placed = instancesOf(land[name], this.library, style);
        for (const mesh of placed.children)
          mesh.castShadow = mesh.receiveShadow && name !== "rooms";
        group.add(Object.assign(placed, { name }));
      }
    } else {
      group.add(this.#ground("floors", slabsOf(this.#tiles.get(block) ?? [])));
    }
    group.position.copy(cornerOf(block));
    this.group.add(group);
    group.updateMatrixWorld();
    this.#built.set(block, group);
    return group;
  }

  /** @param {string} name @param {Triangles} triangles */
  #ground(name, triangles) {
    const mesh = new Mesh(geometryOf(triangles), this.#ruled);
    return Object.assign(mesh, { name, receiveShadow: true });
  }

  /** Instances share their geometry with other landblocks, so it stays. @param {number} block */
  #discard(block) {
    const group = this.#built.get(block);
    group?.traverse((each) => {
      if (each instanceof InstancedMesh) each.dispose();
      else if (each instanceof Mesh) each.geometry.dispose();
    });
    group?.removeFromParent();
    this.#built.delete(block);
  }
}

/** @param {number} steps Of the depth buffer. */
function setBack(steps) {
  return { polygonOffset: true, polygonOffsetFactor: steps, polygonOffsetUnits: steps };
}

/** Faint lines, without which nothing seems to move over plain ground. */
function gridTexture() {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = GRID_PIXELS;
  const pen = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, GRID_PIXELS, GRID_PIXELS);
  pen.strokeStyle = "#d6d6d6";
  pen.lineWidth = 2;
  pen.strokeRect(0, 0, GRID_PIXELS, GRID_PIXELS);
  const texture = new CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(1 / GRID_M);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
