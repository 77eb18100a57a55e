// The regions that a search branches on: convex polygons and polyhedra, in the world.
import { Affine } from '../../math/affine';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Convex } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape } from '../../shapes/posed-shape';

/** A cut adds at most a corner for each face, and n corners make n / 2 + 2 faces. */
const MOST_CORNERS_TO_CUT = 18;
const CORNER_ROOM = 28;

const CORNERS_END = offsetof<Cell>() + CORNER_ROOM * offsetof<Vec3>();
export const CELL_BYTES = <i32>(CORNERS_END + 4 * CORNER_ROOM);

const levels = changetype<Values<f64>>(memory.data(8 * CORNER_ROOM, 16));
const whole = changetype<Cell>(memory.data(CELL_BYTES, 16));
const dropped = changetype<Cell>(memory.data(CELL_BYTES, 16));
const box = Static.of<Convex>();
const offset = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const across = Static.of<Vec3>();
const bestAcross = Static.of<Vec3>();

/**
 * Each corner has a bit for each of the three planes that meet there, and two corners that share two
 * planes are joined by an edge. A polygon's corners all share one. The corners and bits follow it.
 */
@unmanaged
export class Cell {
  count: i32;
  private padding: u32;

  get corners(): Structs<Vec3> {
    return structAt<Structs<Vec3>, Cell>(this, offsetof<Cell>());
  }

  private get planes(): Values<u32> {
    return structAt<Values<u32>, Cell>(this, CORNERS_END);
  }

  get canBeCut(): bool {
    return this.count <= MOST_CORNERS_TO_CUT;
  }

  hasEdge(from: i32, to: i32): bool {
    return popcnt(this.planes.get(from) & this.planes.get(to)) >= 2;
  }

  /** Returns the corners, to be written in order round it. */
  setPolygon(count: i32): Structs<Vec3> {
    this.count = count;
    for (let i = 0; i < count; i++) this.planes.set(i, 1 | (2 << i) | (2 << ((i + 1) % count)));
    return this.corners;
  }

  /** A box that is `margin` clear of a bounded set all round, square to a frame's first axes. */
  enclose(set: Convex, frame: Affine, margin: f64): Cell {
    box.column(0).normalise(frame.column(0));
    box.column(1).normalise(offset.cross(box.column(0), frame.column(1)));
    box.column(2).cross(box.column(0), box.column(1));
    for (let axis = 0; axis < 3; axis++) {
      const column = box.column(axis);
      const half = greater(set.extentAlong(column), set.extentAlong(offset.scale(column, -1)));
      column.scale(column, half + margin);
    }
    box.finishBox();
    this.count = 0;
    for (let id = 0; id < 8; id++) {
      const planes = (1 << (id & 1)) | (4 << ((id >> 1) & 1)) | (16 << (id >> 2));
      this.add(box.vertex(offset, id).add(offset, set.anchor), planes);
    }
    return this;
  }

  setTriangle(mesh: PosedShape, triangle: i32): Cell {
    const corners = this.setPolygon(3);
    for (let i = 0; i < 3; i++) mesh.mapPoint(corners.at(i), mesh.mesh.corner(triangle, i));
    return this;
  }

  copy(other: Cell): Cell {
    this.count = 0;
    for (let i = 0; i < other.count; i++) this.add(other.corners.at(i), other.planes.get(i));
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

  extentAlong(origin: Vec3, normal: Vec3): f64 {
    let most = -Infinity;
    for (let i = 0; i < this.count; i++) {
      most = greater(most, offset.subtract(this.corners.at(i), origin).dot(normal));
    }
    return most;
  }

  /** The result refers to `hull` and to this cell. */
  toConvex(out: Convex, hull: Hull): Convex {
    hull.vertexCount = this.count;
    hull.vertices = this.corners;
    hull.measure();
    out.setIdentity();
    return out.finishHull(hull);
  }

  /** Moves to `rest` what is more than `level` along `normal` from `origin`. Either may end empty. */
  cut(origin: Vec3, normal: Vec3, level: f64, rest: Cell): void {
    const count = whole.copy(this).count;
    let used: u32 = 0;
    this.count = rest.count = 0;
    for (let i = 0; i < count; i++) {
      levels.set(i, offset.subtract(whole.corners.at(i), origin).dot(normal) - level);
      used |= whole.planes.get(i);
      (levels.get(i) > 0 ? rest : this).add(whole.corners.at(i), whole.planes.get(i));
    }
    const plane = ~used & (used + 1);
    for (let above = 0; above < count; above++) {
      if (!(levels.get(above) > 0)) continue;
      for (let below = 0; below < count; below++) {
        if (levels.get(below) > 0 || !whole.hasEdge(above, below)) continue;
        const share = levels.get(below) / (levels.get(below) - levels.get(above));
        const planes = (whole.planes.get(above) & whole.planes.get(below)) | plane;
        this.add(offset.lerp(whole.corners.at(below), whole.corners.at(above), share), planes);
        rest.add(offset, planes);
      }
    }
  }

  /** As `cut`, dropping the rest. */
  clip(origin: Vec3, normal: Vec3, level: f64): void {
    this.cut(origin, normal, level, dropped);
  }

  /** Cuts across its length. */
  bisect(rest: Cell): void {
    this.findMiddle(middle);
    this.cut(middle, across.subtract(this.furthestFrom(middle), middle), 0, rest);
  }

  /** Halves it across whichever of its edges leaves the fewest corners. */
  simplify(rest: Cell): void {
    this.findMiddle(middle);
    let fewest = i32.MAX_VALUE;
    for (let i = 0; i < this.count; i++) {
      for (let j = 0; j < i; j++) {
        if (!this.hasEdge(i, j)) continue;
        across.subtract(this.corners.at(i), this.corners.at(j));
        rest.copy(this).clip(middle, across, 0);
        if (max(rest.count, dropped.count) >= fewest) continue;
        fewest = max(rest.count, dropped.count);
        bestAcross.copy(across);
      }
    }
    this.cut(middle, bestAcross, 0, rest);
  }

  private add(corner: Vec3, planes: u32): void {
    if (this.count == CORNER_ROOM) return;
    this.corners.at(this.count).copy(corner);
    this.planes.set(this.count++, planes);
  }
}

/** Its cells follow it. */
@unmanaged
export class CellStack {
  count: i32;
  private padding: u32;

  /** Returns the new top, empty. The caller sees to it that there is room. */
  push(): Cell {
    const cell = this.at(this.count++);
    cell.count = 0;
    return cell;
  }

  pop(out: Cell): Cell {
    return out.copy(this.at(--this.count));
  }

  private at(index: i32): Cell {
    return changetype<Cell>(addressOf(this) + offsetof<CellStack>() + <usize>(index * CELL_BYTES));
  }
}
