// The contacts of two shapes. Neither is empty, and each has been readied.
import { setDeadline } from '../queries/contacts/clock';
import { DEPTH_WEIGHT } from '../queries/contacts/tolerances';
import { findContacts, findContactsAfterMove, Outcome } from '../queries/contacts/contacts';
import { Penetration } from '../narrowphase/proximity';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB } from './core/input';

export { Contact, ContactList } from '../narrowphase/contact';
export { foundContacts, Outcome } from '../queries/contacts/contacts';

/** The limit is the margin. */
export function shapesContacts(a: Shape, b: Shape): Outcome {
  setDeadline(numbers.deadline);
  return findContacts(posedA(a), posedB(b), numbers.limit, DEPTH_WEIGHT);
}

export function shapesContactsAfterMove(a: Shape, b: Shape, move: Penetration): Outcome {
  return findContactsAfterMove(posedA(a), posedB(b), move, move.depth);
}
