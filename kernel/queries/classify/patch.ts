import { Convex } from '../../shapes/convex';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Hull } from '../../shapes/hull/hull';

/** With one more from a cut, a patch is still a hull small enough to need no edges. */
const MOST_CORNERS_TO_CUT = 7;
const CORNER_ROOM = MOST_CORNERS_TO_CUT + 1;

export const PATCH_BYTES = <i32>(offsetof<Patch>() + CORNER_ROOM * offsetof<Vec3>());

const heights = changetype<Values<f64>>(memory.data(8 * CORNER_ROOM, 16));
const whole = changetype<Patch>(memory.data(PATCH_BYTES, 16));
const hull = Static.of<Hull>();
const offset = Static.of<Vec3>();

/** A convex polygon in the world, which may be a segment or a point. Its corners follow it. */
@unmanaged
export class Patch {
  count: i32;
  private padding: u32;

  get corners(): Structs<Vec3> {
    return structAt<Structs<Vec3>, Patch>(this, offsetof<Patch>());
  }

  get canBeCut(): bool {
    return this.count <= MOST_CORNERS_TO_CUT;
  }

  clear(): Patch {
    this.count = 0;
    return this;
  }

  /** Returns the new last corner, to be written. */
  grow(): Vec3 {
    return this.corners.at(this.count++);
  }

  copy(other: Patch): Patch {
    memory.copy(addressOf(this), addressOf(other), PATCH_BYTES);
    return this;
  }

  /** The mean corner. */
  findMiddle(out: Vec3): Vec3 {
    const first = this.corners.at(0);
    out.set(0, 0, 0);
    for (let i = 1; i < this.count; i++) out.add(out, offset.subtract(this.corners.at(i), first));
    return out.addScaled(first, out, 1 / <f64>this.count);
  }

  furthestFrom(point: Vec3): Vec3 {
    let furthest = this.corners.at(0);
    for (let i = 1; i < this.count; i++) {
      const corner = this.corners.at(i);
      if (corner.squaredDistanceTo(point) > furthest.squaredDistanceTo(point)) furthest = corner;
    }
    return furthest;
  }

  /** The result lasts until this patch changes, or another is converted. */
  toConvex(out: Convex): Convex {
    hull.vertexCount = this.count;
    hull.vertices = this.corners;
    hull.measure();
    out.setIdentity();
    return out.finishHull(hull);
  }

  /** Moves the corners past a diagonal to `rest`. */
  halve(rest: Patch): void {
    const kept = this.count / 2 + 1;
    rest.clear().grow().copy(this.corners.at(0));
    for (let i = kept - 1; i < this.count; i++) rest.grow().copy(this.corners.at(i));
    this.count = kept;
  }

  /** Moves to `rest` what is more than `level` along `normal` from `origin`. Either may end empty. */
  cut(origin: Vec3, normal: Vec3, level: f64, rest: Patch): void {
    let top = 0;
    let highest = -Infinity;
    for (let i = 0; i < this.count; i++) {
      heights.set(i, offset.subtract(this.corners.at(i), origin).dot(normal) - level);
      if (heights.get(i) > highest) top = i;
      highest = greater(highest, heights.get(i));
    }
    rest.clear();
    if (highest <= 0) return;

    // Taking one run of corners about the top keeps both parts in their room, whatever the rounding.
    const count = whole.copy(this).count;
    let first = top + count;
    let end = first + 1;
    while (end - first < count && heights.get((first - 1) % count) > 0) first--;
    while (end - first < count && heights.get(end % count) > 0) end++;
    this.clear();
    for (let i = first; i < end; i++) rest.grow().copy(whole.corners.at(i % count));
    if (end - first == count) return;
    for (let i = end; i < first + count; i++) this.grow().copy(whole.corners.at(i % count));
    const entry = crossEdge(this.grow(), (first - 1) % count, first % count);
    const exit = crossEdge(this.grow(), end % count, (end - 1) % count);
    rest.grow().copy(exit);
    rest.grow().copy(entry);
  }
}

function crossEdge(out: Vec3, below: i32, above: i32): Vec3 {
  const share = heights.get(below) / (heights.get(below) - heights.get(above));
  return out.lerp(whole.corners.at(below), whole.corners.at(above), share);
}
