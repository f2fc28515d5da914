/**
 * Many placed meshes, drawn with one call for each mesh and material.
 * @import {Piece} from "#page/data/types.js"
 * @import {Library} from "#page/scene/library.js"
 * @import {LineBasicMaterial, MeshLambertMaterialParameters} from "three"
 */
import { Group, InstancedMesh, Matrix4 } from "three";
import { rotationAt, vectorAt } from "#page/data/space.js";

/**
 * A surface of one colour is outlined in `ink`, without which its corners could not be seen.
 * @param {Piece[]} pieces
 * @param {Library} library
 * @param {{name: string, changes: MeshLambertMaterialParameters, ink: LineBasicMaterial}} style
 */
export function instancesOf(pieces, library, { name, changes, ink }) {
  const group = new Group();
  const matrix = new Matrix4();
  for (const [mesh, alike] of Map.groupBy(pieces, (piece) => piece[0])) {
    for (const batch of library.batches(mesh)) {
      const material = library.material(batch.material, name, changes);
      const faces = new InstancedMesh(batch.geometry, material, alike.length);
      alike.forEach((piece, index) => {
        matrix.compose(vectorAt(piece, 1), rotationAt(piece, 4), vectorAt(piece, 8));
        faces.setMatrixAt(index, matrix);
      });
      faces.receiveShadow = true;
      group.add(faces);
      if (material.map) continue;
      // three.js has no instanced lines, but its renderer goes by these flags.
      const flags = { isMesh: false, isLine: true, isLineSegments: true };
      const lines = new InstancedMesh(library.edges(batch), ink, alike.length);
      group.add(Object.assign(lines, flags, { instanceMatrix: faces.instanceMatrix }));
    }
  }
  return group;
}
