// Finds the triangle across each edge. Edges are matched by position, since a mesh may be a soup.
// Edge 3t + i runs from corner i of triangle t to the next corner.
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { Mesh } from '../mesh';

export const NO_EDGE = -1;

/** A triangle has three edges, so the table is at most three quarters full. */
const SLOTS_PER_TRIANGLE = 4;

/** 2^64 over the golden ratio, made odd. */
const SCRAMBLER: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

const startRoom = Static.of<Vec3>();
const endRoom = Static.of<Vec3>();
const spare = Static.of<Vec3>();

function mix(hash: u64, coordinate: f64): u64 {
  // Adding zero turns -0 into 0, which it equals.
  const bits = hash ^ reinterpret<u64>(coordinate + 0);
  const product = (bits ^ (bits >> 32)) * SCRAMBLER;
  return product ^ (product >> 29);
}

function hashOf(point: Vec3): u64 {
  return mix(mix(mix(0, point.x), point.y), point.z) * SCRAMBLER;
}

function startOf(mesh: Mesh, edge: i32, room: Vec3 = spare): Vec3 {
  return mesh.readVertex(mesh.corners.get(edge), room);
}

function endOf(mesh: Mesh, edge: i32, room: Vec3 = spare): Vec3 {
  return startOf(mesh, edge % 3 == 2 ? edge - 2 : edge + 1, room);
}

/**
 * Pairs each edge with at most one that runs the other way. However many edges join two points,
 * they share one slot, which holds the latest.
 */
export function findTwins(twins: Values<i32>, mesh: Mesh, slots: Values<i32>): void {
  const slotCount = SLOTS_PER_TRIANGLE * mesh.triangleCount;
  memory.fill(addressOf(slots), <u8>NO_EDGE, 4 * <usize>slotCount);
  for (let edge = 0; edge < 3 * mesh.triangleCount; edge++) {
    const start = startOf(mesh, edge, startRoom);
    const end = endOf(mesh, edge, endRoom);
    twins.set(edge, NO_EDGE);
    let slot = <i32>((((hashOf(start) + hashOf(end)) >> 32) * <u64>slotCount) >> 32);
    for (; slots.get(slot) != NO_EDGE; slot = slot + 1 == slotCount ? 0 : slot + 1) {
      const other = slots.get(slot);
      if (start.equals(startOf(mesh, other)) && end.equals(endOf(mesh, other))) break;
      if (!start.equals(endOf(mesh, other)) || !end.equals(startOf(mesh, other))) continue;
      if (twins.get(other) == NO_EDGE) {
        twins.set(other, edge);
        twins.set(edge, other);
      }
      break;
    }
    slots.set(slot, edge);
  }
}
