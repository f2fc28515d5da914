/**
 * Inferred floors as slabs. Tiles that touch share their corners, so that stairs become slopes.
 * @import {Triangles} from "#page/data/types.js"
 */

const TOP = 0x66748a;
const SIDE = 0x414c5e;
const THICKNESS_M = 0.4;
const JOINED_M = 1.5; // Tiles further apart in height are separate floors.
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const OUTWARDS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const KEYS_PER_ROW = 2 ** 20;

/** @param {number[]} tiles The x y z of each one's south-west corner. */
export function slabsOf(tiles) {
  const each = Array.from({ length: tiles.length / 3 }, (_, n) => tiles.slice(3 * n, 3 * n + 3));
  const columns = new Map();
  for (const [x, y, z] of each) {
    const key = x * KEYS_PER_ROW + y;
    columns.set(key, [...(columns.get(key) ?? []), z]);
  }
  /** @type {(x: number, y: number, z: number) => number | undefined} */
  const heightNear = (x, y, z) =>
    columns
      .get(x * KEYS_PER_ROW + y)
      ?.find((/** @type {number} */ other) => Math.abs(other - z) < JOINED_M);
  /**
   * A corner takes the height of the lowest tile that meets there, so no feet are buried.
   * @type {(x: number, y: number, z: number) => number[]}
   */
  const corner = (x, y, z) => [
    x,
    y,
    Math.min(...SQUARE.map(([east, north]) => heightNear(x - east, y - north, z) ?? z)),
  ];

  /** @type {Triangles} */
  const mesh = { corners: [], colours: [], uvs: [] };
  /** @param {number[][]} corners @param {number} colour */
  const addQuad = ([a, b, c, d], colour) => {
    mesh.corners.push(...a, ...b, ...c, ...a, ...c, ...d);
    mesh.colours.push(...Array(6).fill(colour));
  };
  const below = (/** @type {number[]} */ [x, y, z]) => [x, y, z - THICKNESS_M];
  for (const [x, y, z] of each) {
    const top = SQUARE.map(([east, north]) => corner(x + east, y + north, z));
    addQuad(top, TOP);
    OUTWARDS.forEach(([east, north], side) => {
      const [from, to] = [top[side], top[(side + 1) % 4]];
      if (heightNear(x + east, y + north, z) === undefined)
        addQuad([below(from), below(to), to, from], SIDE);
    });
  }
  return mesh;
}
