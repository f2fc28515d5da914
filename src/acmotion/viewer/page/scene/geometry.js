/** Triangles into three.js geometry. @import {Triangles} from "#page/data/types.js" */
import { BufferGeometry, Color, Float32BufferAttribute } from "three";

/**
 * Flat-shaded. Without texture coordinates of its own, it has metres east and north.
 * @param {Triangles} triangles
 */
export function geometryOf({ corners, colours, uvs }) {
  const colour = new Color();
  const shades = new Float32Array(corners.length);
  colours.forEach((hex, corner) => colour.setHex(hex).toArray(shades, 3 * corner));
  const places = uvs.length ? uvs : corners.filter((_, index) => index % 3 < 2);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(places, 2));
  geometry.computeVertexNormals();
  return geometry;
}
