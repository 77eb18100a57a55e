// The points that the hull of a whole compound is built from. The hull of a few outermost children
// holds most of the others (Akl and Toussaint, 1978), and the tree drops those by whole subtrees.
import { buildHull, type Hull } from '../geometry/hull.js';
import { BOX_LENGTH, type BoxTree, INNER, type Leaf } from '../runtime/compound-record.js';
import { createOutliner, type PointSink } from './compound-boxes.js';

/** With no more children than this, a first hull costs more than it saves. */
const FEW_CHILDREN = 64;

/** So many coordinates are cut down to their hull's before more are gathered, to bound memory. */
const BATCH_LENGTH = 3 << 15;

/** Above Shewchuk's bound for a 3 by 3 determinant of differences. */
const HEIGHT_ROUNDING = 8 * Number.EPSILON;

/** For each axis: a corner's coordinate, the normal's, and how much of that may be rounding. */
const PLANE_LENGTH = 9;

class PointList implements PointSink {
  private readonly values: number[] = [];
  private reducedLength = 0;

  add(x: number, y: number, z: number): void {
    const { values } = this;
    if (values.push(x, y, z) - this.reducedLength < BATCH_LENGTH) return;
    const { positions } = buildHull(new Float64Array(values.splice(this.reducedLength)));
    for (const value of positions) values.push(value);
    this.reducedLength = values.length;
  }

  toArray(): Float64Array {
    return new Float64Array(this.values);
  }
}

/** Points with the same hull as all the children's outlines. No child may be a half-space. */
export function outerPoints(leaves: readonly Leaf[], tree: BoxTree): Float64Array {
  const outline = createOutliner();
  const points = new PointList();
  const sample = leaves.length > FEW_CHILDREN ? outermostChildren(tree) : new Set(leaves.keys());
  for (const child of sample) outline(leaves[child], points);
  if (sample.size === leaves.length) return points.toArray();

  const core = buildHull(points.toArray());
  const planes = core.dimension === 3 ? planesOf(core) : null;
  const gather = (node: number): void => {
    if (planes && surelyHolds(planes, tree.boxes, BOX_LENGTH * node)) return;
    const child = tree.children[node];
    if (child === INNER) {
      gather(node + 1);
      gather(tree.rights[node]);
    } else if (!sample.has(child)) outline(leaves[child], points);
  };
  gather(0);
  return points.toArray();
}

/** Those whose boxes go furthest towards each face, edge and corner of a cube. */
function outermostChildren({ boxes, children, rights }: BoxTree): Set<number> {
  const found = new Set<number>();
  for (let code = 0; code < 27; code++) {
    const [x, y, z] = [1, 3, 9].map((place) => (Math.floor(code / place) % 3) - 1);
    if (x === 0 && y === 0 && z === 0) continue;
    const heightOf = (node: number): number =>
      x * boxes[BOX_LENGTH * node + (x > 0 ? 3 : 0)] +
      y * boxes[BOX_LENGTH * node + (y > 0 ? 4 : 1)] +
      z * boxes[BOX_LENGTH * node + (z > 0 ? 5 : 2)];
    let best = children.length - 1;
    const search = (node: number): void => {
      if (heightOf(node) <= heightOf(best)) return;
      if (children[node] !== INNER) best = node;
      else {
        const isLeftHigher = heightOf(node + 1) > heightOf(rights[node]);
        search(isLeftHigher ? node + 1 : rights[node]);
        search(isLeftHigher ? rights[node] : node + 1);
      }
    };
    search(0);
    found.add(children[best]);
  }
  return found;
}

function planesOf({ positions, indices }: Hull): Float64Array {
  const planes = new Float64Array(3 * indices.length);
  for (let face = 0; face < indices.length; face += 3) {
    const a = 3 * indices[face];
    const edge = (corner: number, axis: number): number =>
      positions[3 * indices[face + corner] + (axis % 3)] - positions[a + (axis % 3)];
    for (let axis = 0; axis < 3; axis++) {
      const plus = edge(1, axis + 1) * edge(2, axis + 2);
      const minus = edge(1, axis + 2) * edge(2, axis + 1);
      const at = 3 * (face + axis);
      planes[at] = positions[a + axis];
      planes[at + 1] = plus - minus;
      planes[at + 2] = HEIGHT_ROUNDING * (Math.abs(plus) + Math.abs(minus));
    }
  }
  return planes;
}

/** Rounding is bounded term by term, so a box flush with a level face, as a tile is, counts as held. */
function surelyHolds(planes: Float64Array, boxes: Float64Array, box: number): boolean {
  for (let plane = 0; plane < planes.length; plane += PLANE_LENGTH) {
    let height = 0;
    for (let axis = 0, at = plane; axis < 3; axis++, at += 3) {
      const low = boxes[box + axis] - planes[at];
      const high = boxes[box + 3 + axis] - planes[at];
      height += Math.max(
        planes[at + 1] * low + planes[at + 2] * Math.abs(low),
        planes[at + 1] * high + planes[at + 2] * Math.abs(high),
      );
    }
    if (height > 0) return false;
  }
  return true;
}
