// The contacts of two shapes. Neither is empty, and each has been readied.
import { setDeadline } from '../queries/contacts/clock';
import { DEPTH_WEIGHT } from '../queries/contacts/tolerances';
import { findContacts, findDeepContacts, Outcome } from '../queries/contacts/contacts';
import { Shape } from '../shapes/shape';
import { numbers, posedA, posedB } from './core/input';

export { Contact, ContactList } from '../narrowphase/contact';
export { foundContacts, Outcome } from '../queries/contacts/contacts';

/** The limit is the margin. */
export function shapesContacts(a: Shape, b: Shape): Outcome {
  setDeadline(numbers.deadline);
  return findContacts(posedA(a), posedB(b), numbers.limit, DEPTH_WEIGHT);
}

export function shapesDeepContacts(a: Shape, b: Shape): Outcome {
  return findDeepContacts(posedA(a), posedB(b));
}
