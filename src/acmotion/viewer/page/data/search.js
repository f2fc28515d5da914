/**
 * The index of the last item whose key is at most `limit`, or -1.
 * @template T @param {ArrayLike<T>} items In order of key.
 * @param {number} limit @param {(item: T) => number} key
 */
export function lastUpTo(items, limit, key = Number) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * The items after `start`, up to and including `end`.
 * @template {{time: number}} T @param {T[]} items @param {number} start @param {number} end
 */
export function between(items, start, end) {
  const after = (/** @type {number} */ time) => lastUpTo(items, time, (item) => item.time) + 1;
  return items.slice(after(start), after(end));
}
