import { SolidhitError } from '../../math/errors.js';
import { addToGroup } from '../../math/grouping.js';
import type { Semantics } from './srdf.js';
import type { Link, Tree } from './tree.js';

/** Pairs grow with the square of the links. This allows 1,414 links that all move. */
const MOST_PAIRS = 1_000_000;

/** Links with collision geometry that a moving joint parts, unless the SRDF disables them. */
export function choosePairs(tree: Tree, isChecked: Semantics['isChecked']): [Link, Link][] {
  const bodies = rigidBodies(tree);
  let [links, count] = [0, 0];
  for (const { length } of bodies) [links, count] = [links + length, count + links * length];
  if (count > MOST_PAIRS) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `URDF: ${links} links with collision geometry make ${count} pairs, and the limit is ` +
        `${MOST_PAIRS}. Load each robot from a file of its own.`,
    );
  }
  const pairs: [Link, Link][] = [];
  bodies.forEach((body, i) => {
    const later = bodies.slice(i + 1).flat();
    for (const a of body) for (const b of later) if (isChecked(a, b)) pairs.push([a, b]);
  });
  return pairs;
}

/** The links with collision geometry, in sets that only fixed joints join. */
function rigidBodies({ links }: Tree): Link[][] {
  const heads = new Map<Link, Link>();
  const bodies = new Map<Link, Link[]>();
  for (const link of links.values()) {
    const { mount } = link;
    const head = (mount?.joint.motions.length === 0 && heads.get(mount.parent)) || link;
    heads.set(link, head);
    if (link.collisions.length > 0) addToGroup(bodies, head, link);
  }
  return [...bodies.values()];
}
