// What lies around each triangle of a mesh, and so which of its edges are active: an edge with a
// neighbour in the same plane is not, and never gives a normal. Neighbours are matched by position.
//
// A triangle is looked up in the BVH when a contact first comes near it, and then kept in a table
// that all meshes share. So no mesh pays for triangles that nothing touches.
import { ObbNode } from '../../bvh/nodes/obb-node';
import { Traversal } from '../../bvh/traversal';
import { Node } from '../../bvh/tree';
import { VOLUME_PADDING } from '../../math/bounds';
import { lanesWhere, splat } from '../../math/simd';

import { next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Values } from '../../memory/pointers';
import { MeshShape } from '../../shapes/mesh/mesh-shape';
import { LEVEL } from './tolerances';

export const NO_VERTEX = -1;

/** A vertex mostly has six neighbours. Leaving some out only leaves more to `isExposed`. */
export const RING_CAPACITY = 8;

/** Likewise, and it keeps the hub of a fan from costing each of its triangles all the others. */
const MOST_LEAVES = 32;

/** A power of two: a megabyte, of which only the pages in use take memory. */
const TABLE_SIZE = 8192;

const ALL_EDGES = 7;

/** A test for the boxes of a BVH, in tree space. */
@unmanaged
export class Ball extends Vec3 {
  radius: f32;

  overlaps(node: Node): i32 {
    return ~lanesWhere(f32x4.gt(changetype<ObbNode>(node).distancesTo(this), splat(this.radius)));
  }
}

/** Edge i runs from corner i to the next. 128 B with the vertex indices that follow it. */
@unmanaged
export class Neighbourhood {
  stamp: f64;
  triangle: i32;
  /** A bit for each edge. */
  activeEdges: i32;
  /** Those that it answers for: of the triangles at an edge, the first does. */
  ownEdges: i32;

  /** For each edge, the far corner of the flattest triangle across it, or NO_VERTEX. */
  get apexes(): Values<i32> {
    return structAt<Values<i32>, Neighbourhood>(this, offsetof<Neighbourhood>());
  }

  /** The vertices that share an edge with a corner, and then NO_VERTEX if there is room. */
  ring(corner: i32): Values<i32> {
    return this.apexes.from(3 + corner * RING_CAPACITY);
  }
}

const INDEX_BYTES = 4 * (3 + 3 * RING_CAPACITY);
const ENTRY_BYTES = <i32>offsetof<Neighbourhood>() + INDEX_BYTES;
const table = memory.data(TABLE_SIZE * ENTRY_BYTES, 16);

const ball = Static.of<Ball>();
const traversal = Traversal.reserve();
const heading = Static.of<Vec3>();
const inward = Static.of<Vec3>();
/** For each edge of the triangle in hand. */
const leastBends = Static.of<Vec3>();
const wing = Static.of<Vec3>();

/** Writes the unit vector that leaves an edge at a right angle, towards an apex; or zero. */
export function findWing(out: Vec3, from: Vec3, heading: Vec3, apex: Vec3): Vec3 {
  out.subtract(apex, from);
  const length = out.addScaled(out, heading, -out.dot(heading)).length();
  return out.scale(out, length > 0 ? 1 / length : 0);
}

function addToRing(ring: Values<i32>, mesh: MeshShape, vertex: i32): void {
  for (let i = 0; i < RING_CAPACITY; i++) {
    if (ring.get(i) == NO_VERTEX) return ring.set(i, vertex);
    if (mesh.vertex(ring.get(i)).equals(mesh.vertex(vertex))) return;
  }
}

/** Takes the other triangle as the one across an edge, if it has both ends and is the flattest yet. */
function tryNeighbour(out: Neighbourhood, mesh: MeshShape, edge: i32, other: i32): void {
  const start = mesh.corner(out.triangle, edge);
  const end = mesh.corner(out.triangle, next3(edge));
  let apex = NO_VERTEX;
  let sharedCount = 0;
  for (let corner = 0; corner < 3; corner++) {
    const vertex = mesh.corner(other, corner);
    if (vertex.equals(start) || vertex.equals(end)) sharedCount++;
    else apex = mesh.corners.get(3 * other + corner);
  }
  if (sharedCount != 2 || apex == out.apexes.get(edge)) return;
  heading.normalise(heading.subtract(end, start));
  findWing(inward, start, heading, mesh.corner(out.triangle, next3(next3(edge))));
  const bend = wing.add(findWing(wing, start, heading, mesh.vertex(apex)), inward).length();
  if (bend >= leastBends.get(edge)) return;
  leastBends.setAxis(edge, bend);
  out.apexes.set(edge, apex);
  const bit = 1 << edge;
  if (bend <= LEVEL && inward.taxicab() > 0) out.activeEdges &= ~bit;
  out.ownEdges =
    (out.triangle < other ? out.ownEdges | bit : out.ownEdges & ~bit) & out.activeEdges;
}

/** Fills in a corner's ring, and looks for the neighbours across both of its edges. */
function surveyCorner(out: Neighbourhood, mesh: MeshShape, corner: i32): void {
  const start = mesh.corner(out.triangle, corner);
  mesh.toTreeSpace(ball, start);
  ball.radius = 2 * VOLUME_PADDING;
  traversal.start(mesh.tree.root);
  for (let leaves = 0; leaves < MOST_LEAVES && traversal.nextLeaf(ball); leaves++) {
    for (let at = 3 * traversal.leaf.count - 1; at >= 0; at--) {
      const other = traversal.leaf.triangles.get(at / 3);
      if (!mesh.corner(other, at % 3).equals(start)) continue;
      addToRing(out.ring(corner), mesh, mesh.corners.get(3 * other + next3(at % 3)));
      addToRing(out.ring(corner), mesh, mesh.corners.get(3 * other + next3(next3(at % 3))));
      if (other == out.triangle) continue;
      tryNeighbour(out, mesh, corner, other);
      tryNeighbour(out, mesh, next3(next3(corner)), other);
    }
  }
}

/** It lasts until the next call. The mesh must have its OBB tree readied. */
export function neighbourhoodOf(mesh: MeshShape, triangle: i32): Neighbourhood {
  const slot = (<i32>(<i64>mesh.stamp) * 0x61c88647 + triangle) & (TABLE_SIZE - 1);
  const entry = changetype<Neighbourhood>(table + <usize>(slot * ENTRY_BYTES));
  if (entry.stamp == mesh.stamp && entry.triangle == triangle) return entry;
  entry.stamp = mesh.stamp;
  entry.triangle = triangle;
  entry.activeEdges = entry.ownEdges = ALL_EDGES;
  leastBends.set(Infinity, Infinity, Infinity);
  memory.fill(addressOf(entry.apexes), <u8>NO_VERTEX, INDEX_BYTES);
  for (let corner = 0; corner < 3; corner++) surveyCorner(entry, mesh, corner);
  return entry;
}
