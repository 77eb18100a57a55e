// How two shapes relate. Neither is empty, and each has been readied.
import { Classification, findRelation } from '../queries/classify/classify';
import { Shape } from '../shapes/shape';
import { posedA, posedB } from './core/input';

export { copyTree } from '../bvh/build/copy-tree';
export { Classification, Relation } from '../queries/classify/classify';

/** `finest` is the least tolerance that rounding allows, and `reach` how far to search a half-space. */
export function classifyShapes(
  a: Shape,
  b: Shape,
  tolerance: f64,
  finest: f64,
  reach: f64,
  mostSteps: f64,
  depthSteps: f64,
  shallow: i32,
): Classification {
  return findRelation(
    posedA(a),
    posedB(b),
    tolerance,
    finest,
    reach,
    mostSteps,
    depthSteps,
    shallow,
  );
}
