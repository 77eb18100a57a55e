// Spheres, which no rotation changes.
import { LEAST_FLOAT32_LENGTH, paddingFor } from '../../math/bounds';
import {
  abs4,
  add4,
  div4,
  dot4,
  greatestLane,
  lanesWhere,
  mul4,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { RelativeFrame } from '../relative-frame';
import { Branch, Node } from '../tree';
import { TreeRay } from '../tree-ray';

/** Each round moves the centre toward the furthest corner, by a smaller step than the last. */
const FITTING_ROUNDS = 10;

const centre = Static.of<Vec3>();
const furthest = Static.of<Vec3>();
const triangles = Static.of<Triangle4>();
const origin = Static.of<Vec3>();

/** Four spheres: a node's own centres and sizes say all. 80 bytes. */
@unmanaged
export class SphereNode extends Node {
  get radii(): v128 {
    return abs4(this.sizes);
  }

  /** Badoiu and Clarkson's iteration, from the middle of a long chord, keeping its best round. */
  fit(lane: i32, leaves: Structs<Leaf>, leafCount: i32): void {
    leaves.at(0).widenOrigin(centre);
    findFurthest(leaves, leafCount);
    centre.copy(furthest);
    findFurthest(leaves, leafCount);
    centre.lerp(centre, furthest, 0.5);

    let radius: f32 = Infinity;
    for (let round = 0; round < FITTING_ROUNDS; round++) {
      const reach = findFurthest(leaves, leafCount);
      if (reach < radius) this.centres.lane(lane).setFrom(centre);
      radius = min(radius, reach);
      centre.lerp(centre, furthest, 1 / <f64>(5 + 3 * round));
    }
    const magnitude = <f32>this.centres.lane(lane).widen(centre).taxicab() + 3 * radius;
    this.branch(lane).radius = radius + paddingFor(magnitude) + LEAST_FLOAT32_LENGTH;
  }

  radiiAlong(x: v128, y: v128, z: v128): v128 {
    const squared = add4(dot4(x, y, z, x, y, z), splat(f32.MIN_NORMAL_VALUE));
    return mul4(this.radii, f32x4.sqrt(squared));
  }

  entryTimes(ray: TreeRay): v128 {
    return ray.enterBoxes(this.centres, this.radii, this.radii, this.radii);
  }

  separations(other: Branch, frame: RelativeFrame): v128 {
    const moved = frame.movePoint(changetype<Node>(other).centres.lane(0));
    const x = sub4(splatX(moved), this.centreX);
    const y = sub4(splatY(moved), this.centreY);
    const z = sub4(splatZ(moved), this.centreZ);
    const otherRadius = add4(mul4(splat(other.radius), frame.scale), frame.slack);
    return div4(f32x4.sqrt(dot4(x, y, z, x, y, z)), add4(this.radii, otherRadius));
  }
}

/** Sets `furthest` to the corner that is furthest from `centre`, and returns how far that is. */
function findFurthest(leaves: Structs<Leaf>, leafCount: i32): f32 {
  let most: f32 = -1;
  for (let i = 0; i < leafCount; i++) {
    const leaf = leaves.at(i);
    leaf.unpack(triangles);
    const originX = splat(leaf.originX - <f32>centre.x);
    const originY = splat(leaf.originY - <f32>centre.y);
    const originZ = splat(leaf.originZ - <f32>centre.z);
    for (let corner = 0; corner < 3; corner++) {
      const p = triangles.corner(corner);
      const x = add4(p.x, originX);
      const y = add4(p.y, originY);
      const z = add4(p.z, originZ);
      const squared = dot4(x, y, z, x, y, z);
      if (!v128.any_true(f32x4.gt(squared, splat(most)))) continue;
      most = greatestLane(squared);
      const lane = ctz(lanesWhere(f32x4.eq(squared, splat(most))));
      furthest.add(p.lane(lane).widen(furthest), leaf.widenOrigin(origin));
    }
  }
  return sqrt(most);
}
