// The contacts of two shapes. Neither is empty, and each has been readied.
import { setDeadline } from '../queries/contacts/clock';
import { DEPTH_WEIGHT } from '../queries/contacts/tolerances';
import { Vec3 } from '../math/vec3';
import { addressOf } from '../memory/pointers';
import {
  findContacts,
  findContactsAfterMove,
  foundContacts,
  Outcome,
} from '../queries/contacts/contacts';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB } from './input';

/** The numbers are the margin and the deadline. */
export function shapesContacts(a: Shape, b: Shape): Outcome {
  setDeadline(numbers.get(1));
  return findContacts(posedA(a), posedB(b), numbers.get(0), DEPTH_WEIGHT);
}

/** `move` is a unit normal, followed by a depth. */
export function shapesContactsAfterMove(a: Shape, b: Shape, move: Vec3): Outcome {
  const depth = load<f64>(addressOf(move), offsetof<Vec3>());
  return findContactsAfterMove(posedA(a), posedB(b), move, depth);
}

/** Of a ContactList. */
export function foundContactsAddress(): usize {
  return addressOf(foundContacts);
}
