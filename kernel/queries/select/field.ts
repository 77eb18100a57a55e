// The triangles of a height field that a region takes. The quarters of a block are judged as a node.
import { AabbNode } from '../../bvh/nodes/aabb-node';
import { Hierarchy } from '../../bvh/tree';
import { Affine } from '../../math/affine';
import { Triangle } from '../../math/triangle';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { HeightField } from '../../shapes/height-field/height-field';
import { judgeVolumes, placeFilter } from './filter';
import { OUTSIDE, Region } from './region';
import { Goal, Tally } from './tally';
import { takesTriangle } from './triangle';

const corners = Static.of<Triangle>();
const quarters = Static.of<AabbNode>();
const origin = Static.of<Vec3>();
const centre = Static.of<Vec3>();
const halves = Static.of<Vec3>();

/** In world space, and facing up. */
export function mapFieldTriangle(
  out: Triangle,
  pose: Affine,
  field: HeightField,
  index: i32,
): Triangle {
  const half = index & 1;
  const x = (index >> 1) % field.cellsX;
  const z = (index >> 1) / field.cellsX;
  for (let i = 0; i < 3; i++) {
    const column = x + (half ^ i32(i == 2));
    const row = z + (half ^ i32(i == 1));
    const corner = out
      .corner(i)
      .set(field.line(column), field.height(column, row), field.line(row));
    pose.mapPoint(corner, corner);
  }
  return out;
}

@unmanaged
class FieldSearch {
  region: Region;
  field: HeightField;
  pose: Affine;
  tally: Tally;
  perUnit: f64;

  /** Sets `centre` and `halves`. False if the block has no triangles. */
  bound(level: i32, x: i32, z: i32): bool {
    const field = this.field;
    const top = field.top(level, x, z);
    if (top == -Infinity) return false;
    const low = greater(field.low(level, x, z), field.floor + field.depth);
    const right = field.line(min((x + 1) << level, field.cellsX));
    const front = field.line(min((z + 1) << level, field.cellsZ));
    halves.set(right - field.line(x << level), top - low, front - field.line(z << level));
    centre.subtract(centre.set(right, top, front), halves.scale(halves, 0.5));
    return true;
  }

  open(level: i32, x: i32, z: i32, tests: i32): void {
    if (tests == 0 && this.tally.goal != Goal.List) return this.tally.note(true);
    if (level <= 1 || tests == 0) return this.testCells(level, x, z, tests);
    let occupied = 0;
    for (let lane = 0; lane < 4; lane++) {
      const isUsed = this.bound(level - 1, 2 * x + (lane & 1), 2 * z + (lane >> 1));
      occupied |= i32(isUsed) << lane;
      quarters.branch(lane).link = -i32(isUsed);
      quarters.centres
        .lane(lane)
        .setFrom(centre.scale(centre.subtract(centre, origin), this.perUnit));
      quarters.halfExtents.lane(lane).setFrom(halves.scale(halves, this.perUnit));
      quarters.branch(lane).size = <f32>halves.length();
    }
    let verdicts = judgeVolumes(Hierarchy.Aabb, quarters, tests);
    for (let lane = 0; lane < 4 && !this.tally.isOver; lane++) {
      const open = i32x4.extract_lane(verdicts, 0);
      verdicts = v128.shuffle<i32>(verdicts, verdicts, 1, 2, 3, 0);
      if (((occupied >> lane) & 1) == 0) continue;
      if (open == OUTSIDE) this.tally.note(false);
      else this.open(level - 1, 2 * x + (lane & 1), 2 * z + (lane >> 1), open);
    }
  }

  private testCells(level: i32, blockX: i32, blockZ: i32, tests: i32): void {
    const field = this.field;
    for (let z = blockZ << level; z < min((blockZ + 1) << level, field.cellsZ); z++) {
      for (let x = blockX << level; x < min((blockX + 1) << level, field.cellsX); x++) {
        for (let half = 0; half < 2; half++) {
          if (field.triangleTop(x, z, half) == -Infinity) continue;
          const index = field.triangleIndex(x, z, half);
          this.tally.add(index, tests == 0 || this.takes(index, tests));
        }
      }
    }
  }

  private takes(index: i32, tests: i32): bool {
    return takesTriangle(
      this.region,
      mapFieldTriangle(corners, this.pose, this.field, index),
      tests,
    );
  }
}

const search = Static.of<FieldSearch>();

/** The field has triangles. */
export function searchField(region: Region, field: HeightField, pose: Affine, tally: Tally): void {
  search.region = region;
  search.field = field;
  search.pose = pose;
  search.tally = tally;
  search.bound(field.rootLevel, 0, 0);
  const unit = halves.length();
  search.perUnit = 1 / unit;
  placeFilter(region, pose, origin.copy(centre), unit);
  search.open(field.rootLevel, 0, 0, region.allTests);
}
