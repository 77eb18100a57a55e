// A grid of heights, with a quadtree of their ranges. Each cell is two triangles, split from its
// corner of greater x to that of greater z, and the solid is the prisms that hang from them.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { structAt, Values } from '../../memory/pointers';
import { ImplicitTree } from '../compound/compound';
import { Shape } from '../shape';

/** A side has up to 2 to this power cells. */
export const MOST_LEVELS = 14;

/** In cells: deeper than any field is wide, and too shallow to cost a query precision. */
export const DEFAULT_DEPTH_CELLS = 65536;

/** Lows serve only searches from inside, so the finest level does without them. */
export const FIRST_LOW_LEVEL = 2;

/** Lengths are in its own frame. Block (x, z) of level n has the cells from (x << n, z << n) on. */
@unmanaged
export class HeightField extends ImplicitTree {
  /** Row by row. NaN is a hole, which takes the triangles about it. */
  heights: Values<f64>;
  /** For each block, no triangle is higher; -Infinity if it has none. */
  tops: Values<f32>;
  /** Likewise lower; -Infinity if it has, or touches, a hole or the border. */
  lows: Values<f32>;
  /** From the triangle (0, 0, 0), (1, 0, 0), (0, 0, 1) down to y = -1. */
  prism: Shape;
  /** From -1 to 1, to be stretched over a node. */
  cube: Shape;
  cellsX: i32;
  cellsZ: i32;
  /** Its one block has all the cells. */
  rootLevel: i32;
  cellSize: f64;
  /** How far the solid goes down from each point of the surface. */
  depth: f64;
  /** None of it is lower. */
  floor: f64;

  /** Where each level starts in `tops` and `lows`, which have the coarsest first. */
  get levelStarts(): Values<i32> {
    return structAt<Values<i32>, HeightField>(this, offsetof<HeightField>());
  }

  /** Whether its depth stands for ground without end, which no ray leaves by going down. */
  get isBottomless(): bool {
    return this.depth >= this.line(DEFAULT_DEPTH_CELLS);
  }

  @inline
  height(x: i32, z: i32): f64 {
    return this.heights.get(z * (this.cellsX + 1) + x);
  }

  /** Of the grid line with this index, along either axis. */
  @inline
  line(index: i32): f64 {
    return <f64>index * this.cellSize;
  }

  @inline
  hasBlock(level: i32, x: i32, z: i32): bool {
    return <u32>(x << level) < <u32>this.cellsX && <u32>(z << level) < <u32>this.cellsZ;
  }

  @inline
  blockIndex(level: i32, x: i32, z: i32): i32 {
    return this.levelStarts.get(level) + z * (((this.cellsX - 1) >> level) + 1) + x;
  }

  /** What the caller knows a triangle as. Half 0 has the cell's least corner, and half 1 its greatest. */
  triangleIndex(x: i32, z: i32, half: i32): i32 {
    return 2 * (z * this.cellsX + x) + half;
  }

  /** -Infinity if there is no such triangle. */
  triangleTop(x: i32, z: i32, half: i32): f64 {
    if (!this.hasBlock(0, x, z)) return -Infinity;
    const a = this.height(x + half, z + half);
    const b = this.height(x + 1, z);
    const c = this.height(x, z + 1);
    return isNaN(a + b + c) ? -Infinity : greater(a, greater(b, c));
  }

  /** Whether a triangle has none across an edge. Edges 0 and 2 are square to x and z, and 1 is the diagonal. */
  hasWall(x: i32, z: i32, half: i32, edge: i32): bool {
    const step = 2 * half - 1;
    return (
      this.triangleTop(x + (edge == 0 ? step : 0), z + (edge == 2 ? step : 0), 1 - half) ==
      -Infinity
    );
  }

  /** A triangle's right-angled corner, and its edges from there along x and along z. */
  triangle(x: i32, z: i32, half: i32, corner: Vec3, alongX: Vec3, alongZ: Vec3): void {
    const height = this.height(x + half, z + half);
    corner.set(this.line(x + half), height, this.line(z + half));
    alongX.set(this.line(x + 1 - half) - corner.x, this.height(x + 1 - half, z + half) - height, 0);
    alongZ.set(0, this.height(x + half, z + 1 - half) - height, this.line(z + 1 - half) - corner.z);
  }

  @inline
  top(level: i32, x: i32, z: i32): f64 {
    if (level == 0) return greater(this.triangleTop(x, z, 0), this.triangleTop(x, z, 1));
    return this.hasBlock(level, x, z)
      ? <f64>this.tops.get(this.blockIndex(level, x, z))
      : -Infinity;
  }

  low(level: i32, x: i32, z: i32): f64 {
    if (!this.hasBlock(level, x, z)) return -Infinity;
    const up = max(FIRST_LOW_LEVEL - level, 0);
    return <f64>this.lows.get(this.blockIndex(level + up, x >> up, z >> up));
  }

  /** Follows a change to the samples from (x0, z0) to (x1, z1). */
  refit(x0: i32, z0: i32, x1: i32, z1: i32): void {
    // A low also reads the ring of samples about its block.
    x0 = max(x0 - 2, 0);
    z0 = max(z0 - 2, 0);
    x1 = min(x1 + 1, this.cellsX - 1);
    z1 = min(z1 + 1, this.cellsZ - 1);
    for (let level = 1; level <= this.rootLevel; level++) {
      for (let z = z0 >> level; z <= z1 >> level; z++) {
        for (let x = x0 >> level; x <= x1 >> level; x++) this.refitBlock(level, x, z);
      }
    }
  }

  private refitBlock(level: i32, x: i32, z: i32): void {
    let top = -Infinity;
    let low = level == FIRST_LOW_LEVEL ? this.lowOfSamples(x, z) : Infinity;
    for (let i = 0; i < 4; i++) {
      const childX = 2 * x + (i & 1);
      const childZ = 2 * z + (i >> 1);
      top = greater(top, this.top(level - 1, childX, childZ));
      if (level > FIRST_LOW_LEVEL) low = lesser(low, this.low(level - 1, childX, childZ));
    }
    const index = this.blockIndex(level, x, z);
    this.tops.set(index, roundUp(top));
    if (level >= FIRST_LOW_LEVEL) this.lows.set(index, -roundUp(-low));
  }

  private lowOfSamples(blockX: i32, blockZ: i32): f64 {
    const x0 = (blockX << FIRST_LOW_LEVEL) - 1;
    const z0 = (blockZ << FIRST_LOW_LEVEL) - 1;
    const span = (1 << FIRST_LOW_LEVEL) + 2;
    if (x0 < 0 || z0 < 0 || x0 + span > this.cellsX || z0 + span > this.cellsZ) return -Infinity;
    let low = Infinity;
    for (let z = z0; z <= z0 + span; z++) {
      for (let x = x0; x <= x0 + span; x++) low = min(low, this.height(x, z));
    }
    return isNaN(low) ? -Infinity : low;
  }
}

function roundUp(value: f64): f32 {
  const near = <f32>value;
  if (<f64>near >= value) return near;
  return reinterpret<f32>(reinterpret<i32>(near) + (value > 0 ? 1 : -1));
}
