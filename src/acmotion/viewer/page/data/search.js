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
 * The items of the ticks from `first` to `last` inclusive.
 * @template {{tick: number}} T @param {T[]} items @param {number} first @param {number} last
 */
export function between(items, first, last) {
  const after = (/** @type {number} */ tick) => lastUpTo(items, tick, (item) => item.tick) + 1;
  return items.slice(after(first - 1), after(last));
}
