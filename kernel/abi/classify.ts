import { addressOf } from '../memory/pointers';
import { findRelation } from '../queries/classify/classify';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB } from './input';

/**
 * The numbers are the tolerance, the finest one possible, how far to search a half-space, and the most
 * steps. Neither shape is empty, and each has been readied. Returns the address of a Classification.
 */
export function classifyShapes(a: Shape, b: Shape): usize {
  const tolerance = numbers.get(0);
  const rounding = numbers.get(1);
  return addressOf(
    findRelation(posedA(a), posedB(b), tolerance, rounding, numbers.get(2), numbers.get(3)),
  );
}
