// A box about a convex set in a height field's frame, standing or moving, which picks the nodes near it.
import { Affine } from '../../math/affine';
import { COMPOSITION_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { Convex } from '../convex';
import { HeightField } from './height-field';
import { childOf, endOf, isPrism, runX, runZ, startOf, topOf } from './nodes';

export const NO_NODE: u32 = 0;

const row = Static.of<Vec3>();
const centre = Static.of<Vec3>();

/** It extends the map from world vectors to the field's. Times run from 0 to 1. */
@unmanaged
export class SweptBox extends Affine {
  field: HeightField;
  /** The grid lines about all of its path. */
  private firstX: i32;
  private lastX: i32;
  private firstZ: i32;
  private lastZ: i32;
  private entry: f64;
  private exit: f64;
  private lowX: f64;
  lowY: f64;
  private lowZ: f64;
  private highX: f64;
  private highY: f64;
  private highZ: f64;

  /** In the field's frame. */
  get travel(): Vec3 {
    return this.translation;
  }

  private get low(): Vec3 {
    return structAt<Vec3, SweptBox>(this, offsetof<SweptBox>('lowX'));
  }

  private get high(): Vec3 {
    return structAt<Vec3, SweptBox>(this, offsetof<SweptBox>('highX'));
  }

  setEverywhere(field: HeightField): SweptBox {
    this.field = field;
    this.travel.set(0, 0, 0);
    this.low.set(-Infinity, -Infinity, -Infinity);
    this.high.set(Infinity, Infinity, Infinity);
    return this.findLines();
  }

  /** About what is within `margin` of a bounded set. That and `travel` are in the world. */
  set(field: HeightField, pose: Affine, set: Convex, margin: f64, travel: Vec3): SweptBox {
    this.field = field;
    this.setAdjugate(pose, 1 / pose.determinant());
    this.mapVector(this.travel, travel);
    this.mapVector(centre, centre.subtract(set.anchor, pose.translation));
    const magnitude = set.anchor.taxicab() + pose.translation.taxicab() + travel.taxicab();
    margin += COMPOSITION_ROUNDING * this.norm() * pose.norm() * (magnitude + set.reach);
    for (let axis = 0; axis < 3; axis++) {
      row.set(this.column(0).get(axis), this.column(1).get(axis), this.column(2).get(axis));
      const scale = row.length();
      const above = set.extentAlong(row.scale(row, 1 / scale)) + margin;
      const beneath = set.extentAlong(row.scale(row, -1)) + margin;
      this.high.setAxis(axis, centre.get(axis) + scale * above);
      this.low.setAxis(axis, centre.get(axis) - scale * beneath);
    }
    return this.findLines();
  }

  /** When it first meets a node's box; Infinity if never. */
  entryTime(node: u32): f64 {
    if (!this.passesOver(node)) return Infinity;
    const field = this.field;
    const top = topOf(field, node);
    if (top == -Infinity) return Infinity;
    this.entry = 0;
    this.exit = 1;
    this.clip(field.floor - this.highY, top - this.lowY, this.travel.y);
    const x = runX(node);
    const z = runZ(node);
    this.clip(field.line(startOf(x)) - this.highX, field.line(endOf(x)) - this.lowX, this.travel.x);
    this.clip(field.line(startOf(z)) - this.highZ, field.line(endOf(z)) - this.lowZ, this.travel.z);
    return this.entry <= this.exit ? this.entry : Infinity;
  }

  /** Goes down from a node, reading no heights, while the path is over only one of its children. */
  descend(node: u32): u32 {
    while (!isPrism(node)) {
      const first = childOf(node, 0);
      const second = childOf(node, 1);
      if (!this.passesOver(first)) node = second;
      else if (!this.passesOver(second)) node = first;
      else break;
    }
    return node;
  }

  /** The smallest node with all the prisms of this one that it meets, or NO_NODE. */
  narrow(node: u32): u32 {
    for (node = this.descend(node); !isPrism(node);) {
      const meetsFirst = this.entryTime(childOf(node, 0)) != Infinity;
      if (meetsFirst == (this.entryTime(childOf(node, 1)) != Infinity))
        return meetsFirst ? node : NO_NODE;
      node = this.descend(childOf(node, i32(!meetsFirst)));
    }
    return this.entryTime(node) != Infinity ? node : NO_NODE;
  }

  @inline
  private passesOver(node: u32): bool {
    const x = runX(node);
    const z = runZ(node);
    const isOverX = startOf(x) < this.lastX && endOf(x) > this.firstX;
    return isOverX && startOf(z) < this.lastZ && endOf(z) > this.firstZ;
  }

  /** Keeps the times at which it has gone between `least` and `most` along an axis. */
  @inline
  private clip(least: f64, most: f64, speed: f64): void {
    if (speed != 0) {
      this.entry = greater(this.entry, (speed > 0 ? least : most) / speed);
      this.exit = lesser(this.exit, (speed > 0 ? most : least) / speed);
    } else if (least > 0 || most < 0) this.exit = -1;
  }

  private findLines(): SweptBox {
    const field = this.field;
    const travel = this.travel;
    this.firstX = lineAt(field, this.lowX + lesser(travel.x, 0), field.cellsX);
    this.lastX = lineAt(field, this.highX + greater(travel.x, 0), field.cellsX) + 1;
    this.firstZ = lineAt(field, this.lowZ + lesser(travel.z, 0), field.cellsZ);
    this.lastZ = lineAt(field, this.highZ + greater(travel.z, 0), field.cellsZ) + 1;
    return this;
  }
}

/** The start of the cell at a coordinate, or else of the nearest. */
function lineAt(field: HeightField, coordinate: f64, cells: i32): i32 {
  return <i32>lesser(greater(coordinate / field.cellSize, 0), <f64>(cells - 1));
}
