/** Inferred floors as slabs. @import {MeshData} from "../data/types.js" */

const TOP = 0x66748a;
const SIDE = 0x414c5e;
const THICKNESS_M = 0.5;
const SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]];
const OUTWARDS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/** @param {number[]} tiles The x y z of each one's south-west corner. */
export function slabsOf(tiles) {
  /** @type {MeshData} */
  const mesh = { corners: [], colours: [] };
  /** @param {number[][]} corners @param {number} colour */
  const addQuad = ([a, b, c, d], colour) => {
    mesh.corners.push(...a, ...b, ...c, ...a, ...c, ...d);
    mesh.colours.push(colour, colour);
  };
  const each = Array.from({ length: tiles.length / 3 }, (_, n) => tiles.slice(3 * n, 3 * n + 3));
  const laid = new Set(each.map(String));
  for (const [x, y, z] of each) {
    const top = SQUARE.map(([east, north]) => [x + east, y + north, z]);
    const bottom = top.map(([east, north]) => [east, north, z - THICKNESS_M]);
    addQuad(top, TOP);
    OUTWARDS.forEach(([east, north], side) => {
      const next = (side + 1) % 4;
      if (laid.has(String([x + east, y + north, z]))) return;
      addQuad([bottom[side], bottom[next], top[next], top[side]], SIDE);
    });
  }
  return mesh;
}
