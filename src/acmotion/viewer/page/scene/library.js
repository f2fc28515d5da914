/**
 * The pictures, materials and geometry that figures and scenery share. Each is made on first use.
 * @import {Assets, MaterialData, MeshData} from "#page/data/types.js"
 * @import {BufferGeometry, MeshLambertMaterialParameters, Texture} from "three"
 * @typedef {{geometry: BufferGeometry, material: MaterialData, edges?: EdgesGeometry}} Batch
 */
import {
  AdditiveBlending,
  EdgesGeometry,
  MeshLambertMaterial,
  NormalBlending,
  RepeatWrapping,
  SRGBColorSpace,
  TextureLoader,
} from "three";
import { geometryOf } from "#page/scene/geometry.js";

const CREASE_DEGREES = 50;

export class Library {
  /** How many pictures are still being decoded. */
  loading = 0;
  /** @type {string[]} */
  #pictures = [];
  /** @type {Texture[]} */
  #textures = [];
  /** @type {MeshData[]} */
  #meshes = [];
  /** @type {Batch[][]} */
  #batches = [];
  /** @type {Map<string, MeshLambertMaterial>} */
  #materials = new Map();

  /** @param {() => void} onLoad Called when the pictures that were asked for have all arrived. */
  constructor(onLoad) {
    this.onLoad = onLoad;
  }

  /** @param {Assets} assets */
  add({ pictures, meshes }) {
    for (const picture of pictures) this.#pictures.push(picture);
    for (const mesh of meshes) this.#meshes.push(mesh);
  }

  /** A mesh's triangles, by material. @param {number} mesh */
  batches(mesh) {
    return (this.#batches[mesh] ??= this.#meshes[mesh].map((each) => ({
      geometry: geometryOf(each),
      material: each.material,
    })));
  }

  /** @param {Batch} batch */
  edges(batch) {
    return (batch.edges ??= new EdgesGeometry(batch.geometry, CREASE_DEGREES));
  }

  /**
   * @param {MaterialData} data
   * @param {string} variant It names `changes`, which are looked at only the first time.
   * @param {MeshLambertMaterialParameters} changes
   */
  material(data, variant, changes) {
    const key = `${variant} ${Object.values(data)}`;
    const material = this.#materials.get(key) ?? this.#make(data, changes);
    this.#materials.set(key, material);
    return material;
  }

  /** @param {MaterialData} data @param {MeshLambertMaterialParameters} changes */
  #make({ picture, opacity, holeAlpha, blended, additive, glow }, changes) {
    const map = picture === null ? null : this.#texture(picture);
    const material = new MeshLambertMaterial({
      vertexColors: true,
      map,
      emissive: glow,
      emissiveMap: glow ? map : null,
      transparent: blended,
      depthWrite: !blended || holeAlpha > 0,
      blending: additive ? AdditiveBlending : NormalBlending,
      fog: !additive, // Haze would be added too.
      ...changes,
    });
    material.opacity *= opacity;
    material.alphaTest = holeAlpha * material.opacity;
    return material;
  }

  /** @param {number} picture */
  #texture(picture) {
    if (this.#textures[picture]) return this.#textures[picture];
    const arrived = () => --this.loading || this.onLoad();
    const address = `data:image/png;base64,${this.#pictures[picture]}`;
    const texture = new TextureLoader().load(address, arrived, undefined, arrived);
    this.loading++;
    texture.flipY = false;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.colorSpace = SRGBColorSpace;
    return (this.#textures[picture] = texture);
  }
}
