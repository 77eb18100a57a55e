import type { PointTree } from '../../geometry/point-tree.js';
import { add, distance, greatest, isAtMost, least, subtract } from '../../math/vec3.js';
import { vec3, vectorAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';

export interface Box {
  low: Vec3;
  high: Vec3;
}

/** With no points, it holds nothing. */
export const boxOf = (points: Vec3[]): Box => ({
  low: points.reduce(least, vec3(Infinity, Infinity, Infinity)),
  high: points.reduce(greatest, vec3(-Infinity, -Infinity, -Infinity)),
});

const isEmpty = ({ low, high }: Box): boolean => !isAtMost(low, high);

export const unionOf = (boxes: Box[]): Box =>
  boxOf(boxes.flatMap((box) => (isEmpty(box) ? [] : [box.low, box.high])));

export const diagonalOf = (box: Box): number => (isEmpty(box) ? 0 : distance(box.low, box.high));

export function grown({ low, high }: Box, margin: number): Box {
  const all = vec3(margin, margin, margin);
  return { low: subtract(low, all), high: add(high, all) };
}

export const holds = ({ low, high }: Box, point: Vec3): boolean =>
  isAtMost(low, point) && isAtMost(point, high);

/** Visits the points that are in a box, and a few near it. */
export function searchBox(tree: PointTree, { low, high }: Box, visit: (i: number) => void): void {
  tree.search(
    (boxes, at) => isAtMost(vectorAt(boxes, at), high) && isAtMost(low, vectorAt(boxes, at + 3)),
    visit,
  );
}
