// Four float32 boxes side by side: the only kind of node in a box tree.
import { greatestOfEach, lanesWhere, leastOfEach, splat, Vec3Lane, Vec3x4 } from '../math/simd';
import { addressOf, structAt } from '../memory/pointers';

/** 96 bytes. Bounds are finite, except that an empty lane runs from Infinity to -Infinity. */
@unmanaged
export class BoxNode {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;

  get low(): Vec3x4 {
    return changetype<Vec3x4>(this);
  }

  get high(): Vec3x4 {
    return structAt<Vec3x4, BoxNode>(this, offsetof<Vec3x4>());
  }

  lane(index: i32): BoxLane {
    return structAt<BoxLane, BoxNode>(this, <usize>index * 4);
  }

  clear(): void {
    const far = splat(Infinity);
    this.low.set(far, far, far);
    this.high.set(f32x4.neg(far), f32x4.neg(far), f32x4.neg(far));
  }

  /** A bit for each box that overlaps the given one. */
  @inline
  lanesMeeting(box: BoxLane): i32 {
    const x = v128.and(f32x4.le(box.low.splatX, this.highX), f32x4.le(this.lowX, box.high.splatX));
    const y = v128.and(f32x4.le(box.low.splatY, this.highY), f32x4.le(this.lowY, box.high.splatY));
    const z = v128.and(f32x4.le(box.low.splatZ, this.highZ), f32x4.le(this.lowZ, box.high.splatZ));
    return lanesWhere(v128.and(v128.and(x, y), z));
  }

  /** Fits each lane around one of the four nodes that start at `a`. */
  enclose(a: BoxNode): void {
    const b = structAt<BoxNode, BoxNode>(a, offsetof<BoxNode>());
    const c = structAt<BoxNode, BoxNode>(b, offsetof<BoxNode>());
    const d = structAt<BoxNode, BoxNode>(c, offsetof<BoxNode>());
    this.lowX = leastOfEach(a.lowX, b.lowX, c.lowX, d.lowX);
    this.lowY = leastOfEach(a.lowY, b.lowY, c.lowY, d.lowY);
    this.lowZ = leastOfEach(a.lowZ, b.lowZ, c.lowZ, d.lowZ);
    this.highX = greatestOfEach(a.highX, b.highX, c.highX, d.highX);
    this.highY = greatestOfEach(a.highY, b.highY, c.highY, d.highY);
    this.highZ = greatestOfEach(a.highZ, b.highZ, c.highZ, d.highZ);
  }
}

/** One box of a BoxNode. */
@unmanaged
export class BoxLane {
  get low(): Vec3Lane {
    return changetype<Vec3Lane>(this);
  }

  get high(): Vec3Lane {
    return changetype<Vec3Lane>(addressOf(this) + offsetof<Vec3x4>());
  }

  get isEmpty(): bool {
    return this.low.x > this.high.x;
  }

  /** Whether they overlap with no two bounds equal, so that rounding cannot have caused it. */
  @inline
  plainlyOverlaps(other: BoxLane): bool {
    return (lanesWhere(v128.and(startsBefore(this, other), startsBefore(other, this))) & 1) != 0;
  }

  clear(): void {
    this.low.set(Infinity, Infinity, Infinity);
    this.high.set(-Infinity, -Infinity, -Infinity);
  }

  /** Fits this box around the node's four, and says whether that changed it. */
  enclose(node: BoxNode): bool {
    const low = leastOfEach(node.lowX, node.lowY, node.lowZ);
    const high = greatestOfEach(node.highX, node.highY, node.highZ);
    const changes = v128.or(f32x4.ne(low, rowOf(this.low)), f32x4.ne(high, rowOf(this.high)));
    this.low.setRow(low);
    this.high.setRow(high);
    return v128.any_true(changes);
  }
}

/** Only the first lane of the answer means anything: each box is read as if it began a node. */
function startsBefore(a: BoxLane, b: BoxLane): v128 {
  const p = changetype<BoxNode>(a);
  const q = changetype<BoxNode>(b);
  const xy = v128.and(f32x4.lt(p.lowX, q.highX), f32x4.lt(p.lowY, q.highY));
  return v128.and(xy, f32x4.lt(p.lowZ, q.highZ));
}

/** x, y, z, z */
export function rowOf(v: Vec3Lane): v128 {
  return f32x4(v.x, v.y, v.z, v.z);
}
