// A mesh's tree: its plan, and the axes of its boxes if they are oriented.
import { allocate } from '../../geometry/allocate.js';
import { HIERARCHIES, type HierarchyKind, OBB } from '../../runtime/hierarchy.js';
import type { KernelMesh } from '../../runtime/kernel-mesh.js';
import { NUMBERS_PER_BOX, restoreTree, withSavedTree } from '../../runtime/saved-tree.js';
import { TREE_TAGS } from './format.js';
import type { Section } from './reader.js';
import { encodeSection } from './writer.js';

// The format's own, and today also those of kernel/bvh/build/plan.ts and tree.ts. A kernel that changes
// them has to translate these plans, or to skip them and write others under new tags.
const EMPTY_STEP = 0;
const NODE_STEP = 5;
const MOST_LEVELS = 48;

/** Rounding unit axes to float32 moves their dot products by up to 2^-23. This is twice that. */
const MOST_SKEW = 2 ** -22;

/** Every tree that is built, or else the default one. */
export function encodeTrees(mesh: KernelMesh): Uint8Array[] {
  if (mesh.isEmpty) return [];
  const built = [...HIERARCHIES.keys()].filter((kind) => mesh.hasTree(kind));
  return (built.length > 0 ? built : [OBB]).map((kind) =>
    withSavedTree(mesh, kind, ({ order, steps, axes }) =>
      encodeSection(TREE_TAGS[HIERARCHIES[kind]], [order, steps, axes]),
    ),
  );
}

export function decodeTree(section: Section, mesh: KernelMesh, kind: HierarchyKind): void {
  section.check(!mesh.hasTree(kind), 'repeats a tree');
  const order = section.array(Uint32Array);
  const steps = section.array(Uint8Array);
  const axes = section.array(Float32Array);
  section.finish();
  section.check(
    order.length === mesh.triangleCount && isPermutation(order),
    'does not list each triangle once',
  );
  const branchCount = checkSteps(section, steps, order.length);
  section.check(
    axes.length === (kind === OBB ? NUMBERS_PER_BOX * branchCount : 0),
    'has the wrong number of axes',
  );
  section.check(areRotations(axes), 'has a box whose axes are not a rotation');
  section.check(restoreTree(mesh, kind, { order, steps, axes }), 'has a patch that is not convex');
}

function areRotations(axes: Float32Array): boolean {
  const { abs } = Math;
  for (let i = 0; i < axes.length; i += NUMBERS_PER_BOX) {
    const ux = axes[i];
    const uy = axes[i + 1];
    const uz = axes[i + 2];
    const vx = axes[i + 3];
    const vy = axes[i + 4];
    const vz = axes[i + 5];
    const wx = axes[i + 6];
    const wy = axes[i + 7];
    const wz = axes[i + 8];
    const isRotation =
      abs(ux * ux + uy * uy + uz * uz - 1) <= MOST_SKEW &&
      abs(vx * vx + vy * vy + vz * vz - 1) <= MOST_SKEW &&
      abs(wx * wx + wy * wy + wz * wz - 1) <= MOST_SKEW &&
      abs(ux * vx + uy * vy + uz * vz) <= MOST_SKEW &&
      abs(vx * wx + vy * wy + vz * wz) <= MOST_SKEW &&
      abs(wx * ux + wy * uy + wz * uz) <= MOST_SKEW &&
      wx * (uy * vz - uz * vy) + wy * (uz * vx - ux * vz) + wz * (ux * vy - uy * vx) > 0;
    if (!isRotation) return false;
  }
  return true;
}

function isPermutation(order: Uint32Array): boolean {
  const isListed = allocate(Uint8Array, order.length);
  for (let i = 0; i < order.length; i++) {
    if (order[i] >= order.length || isListed[order[i]]) return false;
    isListed[order[i]] = 1;
  }
  return true;
}

/** Returns how many branches are not empty. */
function checkSteps(section: Section, steps: Uint8Array, triangleCount: number): number {
  // For each level, the lane that the next step there fills. The root is a node's last lane.
  const lanes = new Uint8Array(MOST_LEVELS + 1);
  lanes[0] = 3;
  let level = 0;
  let branches = 0;
  let triangles = 0;
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i];
    if (level < 0 || step > NODE_STEP) throw section.fault(`has a stray step at ${i}`);
    const lane = lanes[level]++;
    if (step === EMPTY_STEP) {
      const isLast = lane === 3 || (lane === 2 && steps[i + 1] === EMPTY_STEP);
      if (level === 0 || !isLast) throw section.fault(`lacks a branch at step ${i}`);
    } else branches++;

    if (step === NODE_STEP) {
      if (level === MOST_LEVELS) throw section.fault(`is over ${MOST_LEVELS} levels deep`);
      lanes[++level] = 0;
    } else triangles += step;
    while (level >= 0 && lanes[level] === 4) level--;
  }
  section.check(level < 0, 'has an unfinished tree');
  section.check(triangles === triangleCount, 'has the wrong number of triangles in its leaves');
  return branches;
}
