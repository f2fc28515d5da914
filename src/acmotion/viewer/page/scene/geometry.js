/** Triangles into three.js geometry. @import {MeshData, Piece} from "#page/data/types.js" */
import { BufferGeometry, Color, Float32BufferAttribute, Matrix4, Vector3 } from "three";
import { rotationAt, vectorAt } from "#page/data/space.js";

/** Flat-shaded, with texture coordinates in metres east and north. @param {MeshData} mesh */
export function geometryOf({ corners, colours }) {
  const colour = new Color();
  const shades = new Float32Array(corners.length);
  const places = new Float32Array((corners.length / 3) * 2);
  for (let corner = 0; corner < corners.length / 3; corner++) {
    if (corner % 3 === 0) colour.setHex(colours[corner / 3]);
    colour.toArray(shades, 3 * corner);
    places[2 * corner] = corners[3 * corner];
    places[2 * corner + 1] = corners[3 * corner + 1];
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.setAttribute("color", new Float32BufferAttribute(shades, 3));
  geometry.setAttribute("uv", new Float32BufferAttribute(places, 2));
  geometry.computeVertexNormals();
  return geometry;
}

/**
 * Many placed meshes as one, to be drawn in one call.
 * @param {Piece[]} pieces
 * @param {MeshData[]} meshes
 */
export function merged(pieces, meshes) {
  /** @type {MeshData} */
  const whole = { corners: [], colours: [] };
  const matrix = new Matrix4();
  const corner = new Vector3();
  for (const piece of pieces) {
    const { corners, colours } = meshes[piece[0]];
    matrix.compose(vectorAt(piece, 1), rotationAt(piece, 4), vectorAt(piece, 8));
    for (let at = 0; at < corners.length; at += 3) {
      corner.fromArray(corners, at).applyMatrix4(matrix);
      whole.corners.push(corner.x, corner.y, corner.z);
    }
    for (const colour of colours) whole.colours.push(colour);
  }
  return whole;
}
