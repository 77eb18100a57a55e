// The triangles near a ray, for a caller that has its own test of a hit. All is in the mesh's frame.
import { Mesh } from '../bvh/mesh';
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, structAt, Values } from '../memory/pointers';
import { placeAgain } from '../shapes/mesh/ray';
import { RayCursor } from '../shapes/mesh/ray-cursor';
import { Ray } from '../shapes/ray';

@unmanaged
export class Probe {
  private originX: f64;
  private originY: f64;
  private originZ: f64;
  private directionX: f64;
  private directionY: f64;
  private directionZ: f64;
  /** How far to each side of the ray a triangle may be. */
  radius: f64;
  /** How far along it. This may shrink between calls. */
  limit: f64;
  /** How many leaves the search has opened. */
  steps: i32;
  isDone: i32;

  get origin(): Vec3 {
    return structAt<Vec3, Probe>(this, offsetof<Probe>('originX'));
  }

  get direction(): Vec3 {
    return structAt<Vec3, Probe>(this, offsetof<Probe>('directionX'));
  }
}

export const MOST_CANDIDATES = 256;

export const probe = Static.of<Probe>();
/** The last leaf may add three more than were asked for. */
export const candidates = changetype<Values<i32>>(memory.data(4 * (MOST_CANDIDATES + 3), 16));

const identity = Static.of<Affine>();
const ray = Static.of<Ray>();
const cursor = RayCursor.reserve();

/** Starts a search, and then is `nextCandidates`. The mesh may have any tree readied. */
export function firstCandidates(mesh: Mesh, facing: i32, wanted: i32): i32 {
  identity.setIdentity();
  ray.set(probe.origin, probe.direction);
  if (cursor.start(placeAgain(mesh, identity), ray, probe.radius, facing))
    return nextCandidates(wanted);
  probe.steps = 0;
  probe.isDone = 1;
  return 0;
}

/** Lists at least so many triangles, unless it runs out, and returns their number. */
export function nextCandidates(wanted: i32): i32 {
  cursor.shorten(ray, probe.limit);
  let count = 0;
  while (count < wanted) {
    let lanes = cursor.next();
    if (lanes == 0) break;
    for (; lanes != 0; lanes &= lanes - 1) {
      candidates.set(count++, cursor.leaf.triangles.get(ctz(lanes)));
    }
  }
  probe.steps = cursor.steps;
  probe.isDone = i32(count < wanted);
  return count;
}
