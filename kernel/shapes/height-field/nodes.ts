// A height field as a binary tree, for whatever opens compounds. A square block is halved along z,
// each half along x, and a cell into its two prisms.
//
// A node's index: 15 bits for its run of cells along x | 15 for z | 0, or 1 + a prism's half.
// A run is twice its start plus its length, a power of two, which is therefore its lowest set bit.
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { CompoundNode, LEAF_BITS } from '../compound/compound';
import { Convex } from '../convex';
import { PosedShape, WHOLE } from '../posed-shape';
import { HeightField } from './height-field';

const X_SHIFT = 17;
const Z_SHIFT = 2;
const RUN_MASK = 0x7fff;

/** Past the lowest point of what it is near, a prism is cut off at this many of that one's radii. */
const SPARE_RADII: f64 = 3;

const corner = Static.of<Vec3>();
const alongX = Static.of<Vec3>();
const alongZ = Static.of<Vec3>();
const offset = Static.of<Vec3>();

export function fieldOf(node: CompoundNode): HeightField {
  return changetype<HeightField>(node.implicit);
}

export function rootNode(field: HeightField): u32 {
  const run = <u32>(1 << field.rootLevel);
  return (run << X_SHIFT) | (run << Z_SHIFT);
}

export function prismNode(x: i32, z: i32, half: i32): u32 {
  return <u32>(((2 * x + 1) << X_SHIFT) | ((2 * z + 1) << Z_SHIFT) | (1 + half));
}

export function isPrism(node: u32): bool {
  return (node & LEAF_BITS) != 0;
}

export function halfOf(prism: u32): i32 {
  return <i32>(prism & LEAF_BITS) - 1;
}

export function runX(node: u32): i32 {
  return <i32>(node >> X_SHIFT);
}

export function runZ(node: u32): i32 {
  return (<i32>(node >> Z_SHIFT)) & RUN_MASK;
}

export function lengthOf(run: i32): i32 {
  return run & -run;
}

export function startOf(run: i32): i32 {
  return (run - lengthOf(run)) >> 1;
}

export function endOf(run: i32): i32 {
  return (run + lengthOf(run)) >> 1;
}

/** Number 0 or 1 of the two in a node that is not a prism. It may have no triangles. */
export function childOf(node: u32, side: i32): u32 {
  const width = lengthOf(runX(node));
  if (width == 1) return node + 1 + side;
  const step = (width >> 1) << (width > lengthOf(runZ(node)) ? X_SHIFT : Z_SHIFT);
  return side == 0 ? node - step : node + step;
}

/** -Infinity if it has no triangles. */
export function topOf(field: HeightField, node: u32): f64 {
  const level = ctz(runZ(node));
  const x = startOf(runX(node)) >> level;
  const z = startOf(runZ(node)) >> level;
  if (isPrism(node)) return field.triangleTop(x, z, halfOf(node));
  const top = field.top(level, x, z);
  return ctz(runX(node)) == level ? top : greater(top, field.top(level, x + 1, z));
}

function placeBox(posed: PosedShape, field: HeightField, node: u32): void {
  corner.set(field.line(startOf(runX(node))), field.floor, field.line(startOf(runZ(node))));
  offset.set(
    field.line(min(endOf(runX(node)), field.cellsX)),
    topOf(field, node),
    field.line(min(endOf(runZ(node)), field.cellsZ)),
  );
  const padding = 8 * WORLD_ROUNDING * (offset.taxicab() + corner.taxicab());
  posed.mapPoint(posed.translation, alongX.lerp(corner, offset, 0.5));
  for (let axis = 0; axis < 3; axis++) {
    const half = (offset.get(axis) - corner.get(axis)) / 2 + padding;
    posed.column(axis).scale(posed.column(axis), half);
  }
  posed.shape = field.cube;
}

function placePrism(posed: PosedShape, field: HeightField, node: u32): void {
  const x = runX(node) >> 1;
  const z = runZ(node) >> 1;
  field.triangle(x, z, halfOf(node), corner, alongX, alongZ);
  // Neighbours round their shared wall differently, so each is widened until there is no crack.
  const width = field.cellSize * lesser(posed.column(0).taxicab(), posed.column(2).taxicab());
  posed.mapVector(corner, corner);
  const lap = (WORLD_ROUNDING * (corner.taxicab() + posed.translation.taxicab())) / width;
  posed.mapVector(alongX, alongX);
  posed.mapVector(alongZ, alongZ);
  posed.translation.add(
    posed.translation,
    corner.addScaled(corner, offset.add(alongX, alongZ), -lap),
  );
  posed.column(0).scale(alongX, 1 + 3 * lap);
  posed.column(1).scale(posed.column(1), field.depth);
  posed.column(2).scale(alongZ, 1 + 3 * lap);
  posed.shape = field.prism;
  if (posed.child == WHOLE) posed.child = field.triangleIndex(x, z, halfOf(node));
}

/** Moves from a field, as it was placed, to one of its prisms or to a box about an inner node. */
export function placeNode(posed: PosedShape, field: HeightField, node: u32): void {
  if (isPrism(node)) placePrism(posed, field, node);
  else placeBox(posed, field, node);
}

/**
 * A whole prism is a needle, whose length would set the tolerances of all that measures it. This cuts
 * off what is far beneath a set: the new end is never its nearest point, nor its shortest way out.
 */
export function shortenPrism(prism: PosedShape, near: Convex, margin: f64): void {
  const axis = prism.column(1);
  const length = axis.length();
  const above = offset.subtract(prism.translation, near.anchor).dot(axis) / length;
  const edges = prism.column(0).taxicab() + prism.column(2).taxicab();
  const spare = SPARE_RADII * near.reach + 2 * edges + (margin == Infinity ? 0 : margin);
  const wanted = greater(above, 0) + spare;
  if (wanted < length) axis.scale(axis, wanted / length);
}
