/** Undoes packing.py. @import {Column} from "#page/data/types.js" */

const LENGTH_BYTES = 4;

/** @param {string} text @returns {Promise<{header: any, columns: Uint8Array}>} */
export async function unpack(text) {
  const binary = atob(text);
  const zipped = new Uint8Array(binary.length);
  for (let index = 0; index < zipped.length; index++) zipped[index] = binary.charCodeAt(index);
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const whole = await new Response(stream).arrayBuffer();
  const length = new DataView(whole).getUint32(0, true);
  return {
    header: JSON.parse(new TextDecoder().decode(new Uint8Array(whole, LENGTH_BYTES, length))),
    columns: new Uint8Array(whole, LENGTH_BYTES + length),
  };
}

/**
 * Interleave a column's byte planes again.
 * @param {Uint8Array} columns @param {Column} column @param {number} itemBytes
 */
export function readColumn(columns, [offset, length], itemBytes) {
  const bytes = new Uint8Array(length * itemBytes);
  for (let plane = 0; plane < itemBytes; plane++) {
    for (let item = 0; item < length; item++) bytes[item * itemBytes + plane] = columns[offset++];
  }
  return bytes.buffer;
}
