// Making and editing a height field. To the queries it is a compound of one node, which stands for all its prisms.
import { greater, lesser } from '../math/vec3';
import { addressOf, Structs, Values } from '../memory/pointers';
import { Compound, CompoundNode } from '../shapes/compound/compound';
import { FIRST_LOW_LEVEL, HeightField, MOST_LEVELS } from '../shapes/height-field/height-field';
import { findBelow, moveToNode } from '../shapes/height-field/implicit';
import { fieldOf } from '../shapes/height-field/nodes';
import { WHOLE } from '../shapes/posed-shape';
import { Primitive, PrimitiveKind, Shape, ShapeKind } from '../shapes/shape';

export { DEFAULT_DEPTH_CELLS } from '../shapes/height-field/height-field';

const NODE_AT = offsetof<Compound>();
const CUBE_AT = NODE_AT + offsetof<CompoundNode>();
const FIELD_AT = CUBE_AT + offsetof<Primitive>();
const TOPS_AT = FIELD_AT + offsetof<HeightField>() + 4 * (MOST_LEVELS + 1);

function rootLevelOf(cellsX: i32, cellsZ: i32): i32 {
  return max(32 - clz(max(cellsX, cellsZ) - 1), FIRST_LOW_LEVEL);
}

/** In this level and all the coarser ones. */
function countBlocks(cellsX: i32, cellsZ: i32, level: i32): i32 {
  let count = 0;
  for (; level <= rootLevelOf(cellsX, cellsZ); level++)
    count += (((cellsX - 1) >> level) + 1) * (((cellsZ - 1) >> level) + 1);
  return count;
}

/** The bytes of a record. The heights follow it. */
export function fieldBytes(cellsX: i32, cellsZ: i32): usize {
  const ranges = countBlocks(cellsX, cellsZ, 1) + countBlocks(cellsX, cellsZ, FIRST_LOW_LEVEL);
  return (TOPS_AT + 4 * <usize>ranges + 7) & ~7;
}

/** `refitField` completes it. */
export function setField(
  whole: Compound,
  cellsX: i32,
  cellsZ: i32,
  cellSize: f64,
  depth: f64,
  prism: Shape,
): void {
  const address = addressOf(whole);
  memory.fill(address, 0, TOPS_AT);
  const field = changetype<HeightField>(address + FIELD_AT);
  field.findBelow = findBelow;
  field.moveToNode = moveToNode;
  field.heights = changetype<Values<f64>>(address + fieldBytes(cellsX, cellsZ));
  field.tops = changetype<Values<f32>>(address + TOPS_AT);
  field.lows = field.tops.from(countBlocks(cellsX, cellsZ, 1));
  field.prism = prism;
  field.cube = changetype<Primitive>(address + CUBE_AT).set(PrimitiveKind.Box, 1, 1, 1);
  field.cellsX = cellsX;
  field.cellsZ = cellsZ;
  field.rootLevel = rootLevelOf(cellsX, cellsZ);
  field.cellSize = cellSize;
  field.depth = depth;
  for (let level = 1; level <= field.rootLevel; level++)
    field.levelStarts.set(level, countBlocks(cellsX, cellsZ, level + 1));

  whole.kind = ShapeKind.Compound;
  whole.nodes = changetype<Structs<CompoundNode>>(address + NODE_AT);
  const root = whole.nodes.at(0);
  root.setIdentity();
  root.part = WHOLE;
  root.implicit = field;
}

/**
 * Follows a change to the samples from (x0, z0) to (x1, z1). `hull` holds all the solid, which is
 * nowhere below `floor`. Returns whether it has any triangle.
 */
export function refitField(
  whole: Compound,
  x0: i32,
  z0: i32,
  x1: i32,
  z1: i32,
  hull: Shape,
  floor: f64,
): bool {
  const root = whole.nodes.at(0);
  const field = fieldOf(root);
  root.shape = hull;
  field.floor = floor;
  field.refit(x0, z0, x1, z1);
  return field.top(field.rootLevel, 0, 0) != -Infinity;
}

/**
 * Over the cells from (x0, z0) to (x1, z1), a height that no triangle is above; or with `isLow`,
 * below, which is -Infinity if any may be missing.
 */
export function boundField(whole: Compound, x0: i32, z0: i32, x1: i32, z1: i32, isLow: bool): f64 {
  const field = fieldOf(whole.nodes.at(0));
  const level = max(30 - clz(max(x1 - x0, z1 - z0)), 0);
  let bound = isLow ? Infinity : -Infinity;
  for (let z = z0 >> level; z <= z1 >> level; z++) {
    for (let x = x0 >> level; x <= x1 >> level; x++)
      bound = isLow
        ? lesser(bound, field.low(level, x, z))
        : greater(bound, field.top(level, x, z));
  }
  return bound;
}
