// A quick first test for a body that moves through a larger mesh which does not turn: the path of
// a ball around it, against four of the mesh's boxes at once.
import { VOLUME_PADDING } from '../../math/bounds';
import { add4, max4, min4, mul4, splat, sub4 } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { ShapeKind } from '../../shapes/shape';
import { entryOrMiss, paceOf } from '../../bvh/tree-ray';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { Body, Region } from './body';
import { levels } from './levels';

/** In tree space. The rounding of a longer path, or a larger ball, would blur the boxes. */
const LARGEST_MAGNITUDE: f64 = 64;

const start = Static.of<Vec3>();
const travel = Static.of<Vec3>();
let radius: f32 = 0;

/** By lane: when the ball may first touch the box, or Infinity if it never does. */
export const corridorEntries = changetype<Values<f32>>(memory.data(16, 16));

/** False when there is no corridor for these bodies. The regions are their roots. */
export function layCorridor(mesh: Body, meshRoot: Region, other: Body, otherRoot: Region): bool {
  if (mesh.shape.kind != ShapeKind.Mesh || !mesh.motion.onlyTranslates) return false;
  if (other.motion.stretches || otherRoot.isUnbounded) return false;
  const bound = other.place(otherRoot, 0);
  if (bound.reach >= mesh.place(meshRoot, 0).reach) return false;

  const posed = mesh.posedMesh.invert();
  posed.toTreeSpace(start, bound.anchor);
  posed.vectorToTreeSpace(travel, travel.subtract(other.motion.velocity, mesh.motion.velocity));
  const swing = other.motion.angle * bound.anchor.distanceTo(other.motion.start.translation);
  const worldRadius = bound.reach + swing + 2 * levels.tolerance;
  const size = worldRadius * posed.inverse.stretch() * posed.mesh.perUnit + posed.treeNoise;
  const magnitude = 1 + start.taxicab() + travel.taxicab() + size;
  radius = <f32>(size + <f64>VOLUME_PADDING * magnitude);
  return magnitude < LARGEST_MAGNITUDE;
}

/** Fills `corridorEntries`, by the slabs of each box grown by the ball. */
export function enterCorridor(node: ObbNode): void {
  const x = sub4(node.centreX, splat(<f32>start.x));
  const y = sub4(node.centreY, splat(<f32>start.y));
  const z = sub4(node.centreZ, splat(<f32>start.z));
  let entry = splat(0);
  let exit = splat(1);
  for (let i = 0; i < 3; i++) {
    const axis = node.axes(i);
    const speed = axis.dot(splat(<f32>travel.x), splat(<f32>travel.y), splat(<f32>travel.z));
    const ahead = v128.xor(axis.dot(x, y, z), v128.and(speed, i32x4.splat(i32.MIN_VALUE)));
    const reach = add4(node.halfExtents.row(i), splat(radius));
    const pace = paceOf(speed);
    entry = max4(entry, mul4(sub4(ahead, reach), pace));
    exit = min4(exit, mul4(add4(ahead, reach), pace));
  }
  v128.store(addressOf(corridorEntries), entryOrMiss(entry, exit));
}
