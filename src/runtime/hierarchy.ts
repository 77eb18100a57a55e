import { badOption } from '../math/options.js';
import * as abi from './generated/kernel.js';

/** Which tree two meshes are compared with. It changes the speed, never the answer. */
export type Hierarchy = 'obb' | 'aabb' | 'sphere' | 'dop18' | 'cd';

/** An index into HIERARCHIES, which is how the kernel names one. */
export type HierarchyKind = number;

export const HIERARCHIES: readonly Hierarchy[] = abi.HIERARCHY_NAMES;

export const OBB: HierarchyKind = abi.HIERARCHY_OBB;
export const AABB: HierarchyKind = abi.HIERARCHY_AABB;
export const CD: HierarchyKind = abi.HIERARCHY_CD;

export function readHierarchy(hierarchy: Hierarchy | undefined): HierarchyKind {
  if (hierarchy === undefined) return OBB;
  const kind = HIERARCHIES.indexOf(hierarchy);
  if (kind < 0) throw badOption('hierarchy', hierarchy, `one of '${HIERARCHIES.join("', '")}'`);
  return kind;
}
