/** Cells, landblocks and headings. @import {Actor, Report} from "#page/data/types.js" */
import { Quaternion, Vector3 } from "three";

const BLOCK_M = 192;
const FIRST_ROOM = 0x100;

/** @param {number} cell */
export const blockOf = (cell) => cell >>> 16;

/** @param {number} cell */
export const isIndoors = (cell) => (cell & 0xffff) >= FIRST_ROOM;

/** @param {number} block */
export const cornerOf = (block) => new Vector3((block >> 8) * BLOCK_M, (block & 0xff) * BLOCK_M, 0);

/** How many landblocks apart two are. @param {number} a @param {number} b */
export const blocksApart = (a, b) =>
  Math.max(Math.abs((a >> 8) - (b >> 8)), Math.abs((a & 0xff) - (b & 0xff)));

/** @param {ArrayLike<number>} numbers */
export const vectorAt = (numbers, at = 0) => new Vector3().fromArray(numbers, at);

/** @param {ArrayLike<number>} numbers w x y z */
export const rotationAt = (numbers, at = 0) =>
  new Quaternion(numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at]).normalize();

/** @param {Pick<Actor, "cell" | "pose">} actor */
export const pointOf = ({ cell, pose }) => vectorAt(pose).add(cornerOf(blockOf(cell)));

/** Radians clockwise from north. @param {Actor} actor */
export function headingOf({ pose }) {
  const ahead = new Vector3(0, 1, 0).applyQuaternion(rotationAt(pose, 3));
  return Math.atan2(ahead.x, ahead.y);
}

/** From where the engine had an object to where it was said to be. @param {Report} report */
export const missOf = ({ reported, simulated }) =>
  vectorAt(reported).sub(vectorAt(simulated ?? reported));
