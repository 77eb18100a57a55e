import type { ReadContext } from '../context.js';

/**
 * How often each entity occurs once every use of it is expanded, given the entities that each one
 * uses. The uses are not visited one by one, as there may be exponentially many. Refuses a cycle.
 */
export function countOccurrences<Key>(
  uses: Map<Key, Key[]>,
  context: ReadContext,
  placeOf = (id: Key): string => `#${String(id)}`,
): Map<Key, number> {
  const waiting = new Map<Key, number>();
  for (const id of [...uses.values()].flat()) waiting.set(id, (waiting.get(id) ?? 0) + 1);
  const queue = [...uses.keys()].filter((id) => !waiting.has(id));
  const counts = new Map(queue.map((id) => [id, 1]));
  for (const user of queue) {
    for (const id of uses.get(user) ?? []) {
      counts.set(id, (counts.get(id) ?? 0) + (counts.get(user) ?? 0));
      const left = (waiting.get(id) ?? 0) - 1;
      waiting.set(id, left);
      if (left === 0) queue.push(id);
    }
  }
  for (const [id, left] of waiting) {
    if (left > 0)
      throw context.error(
        'this is reached from a cycle of entities that contain each other. Repair the model.',
        placeOf(id),
      );
  }
  return counts;
}
