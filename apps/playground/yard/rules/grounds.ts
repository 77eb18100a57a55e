// What stands still in the yard, in metres. Stairs and two decks line the far side.
import type { Triple } from '../../model.js';
import { block, type Props, type Role } from './props.js';

export const HALF_WIDTH = 5;
export const HALF_DEPTH = 3.5;
export const DECK = { height: 0.96, front: -1.9, gap: [-0.8, 3.4] };
const STAIRS = { foot: -3.8, count: 6, tread: 0.32 };
const KERB = { width: 0.2, height: 0.3 };
/** It stands unseen on the kerb, so that nothing leaves the yard and nothing hides it. */
const FENCE_HEIGHT = 6;

export function addGrounds(props: Props): void {
  const fix = (role: Role, [x0, y0, z0]: Triple, [x1, y1, z1]: Triple): void => {
    props.add(role, [block((x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2)], {
      pose: { position: [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2] },
      type: 'fixed',
    });
  };
  const [x, z] = [HALF_WIDTH, HALF_DEPTH];
  const [outerX, outerZ] = [x + KERB.width, z + KERB.width];
  fix('floor', [-outerX, -0.3, -outerZ], [outerX, 0, outerZ]);
  for (const [role, bottom, top] of [
    ['kerb', 0, KERB.height],
    ['fence', KERB.height, FENCE_HEIGHT],
  ] as const) {
    fix(role, [-outerX, bottom, -outerZ], [outerX, top, -z]);
    fix(role, [-outerX, bottom, z], [outerX, top, outerZ]);
    fix(role, [-outerX, bottom, -z], [-x, top, z]);
    fix(role, [x, bottom, -z], [outerX, top, z]);
  }

  const edgeOf = (stair: number): number => STAIRS.foot + (stair - 1) * STAIRS.tread;
  for (let stair = 1; stair < STAIRS.count; stair++) {
    const top = (DECK.height * stair) / STAIRS.count;
    fix('stairs', [edgeOf(stair), 0, -z], [edgeOf(stair + 1), top, DECK.front]);
  }
  fix('deck', [edgeOf(STAIRS.count), 0, -z], [DECK.gap[0], DECK.height, DECK.front]);
  fix('deck', [DECK.gap[1], 0, -z], [x, DECK.height, DECK.front]);
}
