/**
 * The ground, buildings, rooms and inferred floors around the focus.
 *
 * A room's faces look inwards, so its ceiling and near walls vanish by themselves when seen from
 * outside. Cutting away also drops the buildings' shells, and everything overhead.
 *
 * @import {Assets, LandData, MeshData} from "#page/data/types.js"
 */
import {
  CanvasTexture,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshLambertMaterial,
  Plane,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from "three";
import { blockOf, blocksApart, cornerOf, isIndoors } from "#page/data/space.js";
import { slabsOf } from "#page/scene/floors.js";
import { geometryOf, merged } from "#page/scene/geometry.js";

const HEADROOM_M = 2.4; // The cut is made just under a door's lintel.
const NO_CEILING_M = 1e6;
const CREASE_DEGREES = 50;
const GRID_M = 2;
const GRID_PIXELS = 128;

export class Scenery {
  group = new Group();
  /** Only what is below this plane is drawn. */
  ceiling = new Plane(new Vector3(0, 0, -1), NO_CEILING_M);
  /** @type {Map<number, LandData>} */
  #lands = new Map();
  /** @type {Map<number, number[]>} */
  #tiles = new Map();
  /** @type {Map<number, Group>} Built when first in sight. */
  #built = new Map();
  #solid = new MeshLambertMaterial({ vertexColors: true, clippingPlanes: [this.ceiling] });
  #ruled = this.#solid.clone();
  #ink = new LineBasicMaterial({
    color: 0,
    transparent: true,
    opacity: 0.18,
    clippingPlanes: [this.ceiling],
  });

  /** @param {MeshData[]} meshes */
  constructor(meshes) {
    this.meshes = meshes;
    // Outlines must win over their faces, and a house's floor over the ground under it.
    this.#solid.setValues(setBack(1));
    this.#ruled.setValues({ map: gridTexture(), clippingPlanes: [this.ceiling], ...setBack(2) });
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
    for (const group of this.#built.values()) group.visible = false;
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

  /** @param {number} block */
  #build(block) {
    const group = new Group();
    /** @param {string} name @param {MeshData} data @param {MeshLambertMaterial} material */
    const add = (name, data, material) => {
      const mesh = new Mesh(geometryOf(data), material);
      mesh.name = name;
      mesh.receiveShadow = true;
      mesh.castShadow = name === "buildings" || name === "fixtures";
      if (material === this.#solid) {
        mesh.add(new LineSegments(new EdgesGeometry(mesh.geometry, CREASE_DEGREES), this.#ink));
      }
      group.add(mesh);
    };
    const land = this.#lands.get(block);
    if (land) {
      add("ground", land.ground, this.#ruled);
      add("buildings", merged(land.buildings, this.meshes), this.#solid);
      add("rooms", merged(land.rooms, this.meshes), this.#solid);
      add("fixtures", merged(land.fixtures, this.meshes), this.#solid);
    } else {
      add("floors", slabsOf(this.#tiles.get(block) ?? []), this.#ruled);
    }
    group.position.copy(cornerOf(block));
    this.group.add(group);
    this.#built.set(block, group);
    return group;
  }

  /** @param {number} block */
  #discard(block) {
    const group = this.#built.get(block);
    for (const mesh of group?.children ?? []) /** @type {Mesh} */ (mesh).geometry.dispose();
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
