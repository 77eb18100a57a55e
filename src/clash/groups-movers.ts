// Which part of each fault would be moved: the slimmer, unless that is built into something which the
// other already runs through. A pipe through a wall is at fault with the wall's reinforcement too.
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import { vectorAt } from '../math/vec3.js';
import { type Box, boxAt, BoxTree, centreOf } from './boxes.js';
import { elementOf } from './keys-identity.js';
import type { Run } from './run.js';

export interface Roles {
  /** An index into the report's pairs. */
  pair: number;
  /** The part to move: the pipe, and not the wall. */
  mover: number;
  obstacle: number;
  region: Box;
}

/** What one part runs through. */
interface Passages {
  elements: Set<string | undefined>;
  tree: BoxTree;
}

/** Takes each fault with its slimmer part as the mover. */
export function* chooseMovers({ parts, pairs }: Run, bySlimness: readonly Roles[]): Work<Roles[]> {
  const faultsOf = new Map<number, Roles[]>();
  const crossings = new Set<number>();
  for (const fault of bySlimness) {
    const { pair, mover, obstacle } = fault;
    addToGroup(faultsOf, mover, fault);
    if (pairs[pair].relation === 'overlapping') crossings.add(mover * parts.length + obstacle);
  }

  const known = new Map<number, Passages>();
  const isBuiltIn = ({ mover: slim, obstacle: stout, region }: Roles): boolean => {
    const faults = faultsOf.get(stout);
    if (!faults) return false;
    const passages = known.get(stout) ?? {
      elements: new Set(faults.map(({ obstacle }) => elementOf(parts[obstacle]))),
      tree: new BoxTree(faults.map((fault) => fault.region)),
    };
    known.set(stout, passages);
    const element = elementOf(parts[slim]);
    if (element && element !== elementOf(parts[stout]) && passages.elements.has(element))
      return true;
    // One that runs through the same obstacle is not built into it.
    const hosts = passages.tree.meeting(boxAt(vectorAt(centreOf(region), 0)));
    return hosts.some((i) => !crossings.has(slim * parts.length + faults[i].obstacle));
  };

  const chosen: Roles[] = [];
  for (const fault of bySlimness) {
    const { mover, obstacle } = fault;
    chosen.push(isBuiltIn(fault) ? { ...fault, mover: obstacle, obstacle: mover } : fault);
    yield;
  }
  return chosen;
}
