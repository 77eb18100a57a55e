import { addressOf } from '../memory/pointers';
import { findRelation } from '../queries/classify/classify';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB } from './input';

/**
 * The numbers are the tolerance, how far to search a half-space, the most samples, and 1 if solids
 * may cross as sheets do. Neither shape is empty, and each has been readied. Returns the address of a
 * Classification.
 */
export function classifyShapes(a: Shape, b: Shape): usize {
  const tolerance = numbers.get(0);
  const asSheets = numbers.get(3) == 1;
  return addressOf(
    findRelation(posedA(a), posedB(b), tolerance, numbers.get(1), numbers.get(2), asSheets),
  );
}
