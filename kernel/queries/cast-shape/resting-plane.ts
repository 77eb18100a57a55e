// Where two dense meshes slide face to face, their padded boxes never part, and every triangle would
// be cast against all that it passes. The plane that one pair slid along clears whole branches.
import { EVERY_LEAF, Traversal } from '../../bvh/traversal';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Body, bodyA, bodyB, Region, RegionKind } from './body';
import { roughStep } from './safe-step';
import { gapAlong } from './separating-axes';
import { thresholds } from './thresholds';

/** Boxes that reach further across the plane, as a share of their size, do not rest on it. */
const MOST_CROSSING: f64 = 0.01;

const traversal = Traversal.reserve();
const opposite = Static.of<Vec3>();
const local = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** The most that any corner of a region goes past its mesh's centre, along a world direction. */
function extentOfBranch(body: Body, region: Region, direction: Vec3): f64 {
  const mesh = body.posed.mesh;
  body.posed.pullBack(local, direction);
  let most = -Infinity;
  for (traversal.start(region.branch); traversal.nextLeaf(EVERY_LEAF);) {
    for (let i = 0; i < 3 * traversal.leaf.count; i++) {
      const corner = mesh.corner(traversal.leaf.triangles.get(i / 3), i % 3);
      most = greater(most, offset.subtract(corner, mesh.centre).dot(local));
    }
  }
  return most;
}

/** Whether neither placed region moves across a plane for this long. */
export function runsAlong(normal: Vec3, remaining: f64): bool {
  const oneSlopClear = thresholds.tolerance + thresholds.slop;
  if (roughStep(normal, oneSlopClear, remaining) < remaining) return false;
  return roughStep(opposite.scale(normal, -1), oneSlopClear, remaining) == remaining;
}

/** Whether two placed regions stay on their own sides of the plane for this long. */
export function slideClear(a: Region, b: Region, restingNormal: Vec3, remaining: f64): bool {
  if (restingNormal.taxicab() == 0) return false;
  if (a.kind != RegionKind.Branch || b.kind != RegionKind.Branch) return false;
  if (bodyA.motion.stretches || bodyB.motion.stretches) return false;
  const boxGap = gapAlong(bodyA.convex, bodyB.convex, restingNormal);
  if (boxGap < -MOST_CROSSING * greater(a.reach, b.reach)) return false;

  // Flat branches could be on either side of it.
  if (!runsAlong(restingNormal, remaining)) return false;

  opposite.scale(restingNormal, -1);
  let gap = offset.subtract(bodyB.posedMesh.centre, bodyA.posedMesh.centre).dot(restingNormal);
  gap -= extentOfBranch(bodyA, a, restingNormal) + extentOfBranch(bodyB, b, opposite);
  return gap - thresholds.slop > thresholds.hitGap;
}
