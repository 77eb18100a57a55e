// Sorts a large island's plain contacts into batches. No dynamic body has two contacts of one colour,
// so any four of a colour can be solved at once.
import { Values } from '../../memory/pointers';
import { Body, BodyType } from '../body';
import { sizeOfPair } from '../ccd/paths';
import { Pair } from '../pair';
import { batchAt, slendernessOf } from './batch';
import { closeBatch } from './batch-stages';
import { constraintAt, ContactConstraint } from './contact-constraint';
import { Island } from './island';
import { LANES } from './wide';

export const NO_COLOUR = 64;

/** With fewer, most lanes would be empty. */
const LEAST_PAIRS = 12;

/** From here on, the colours are those of contacts with fixed bodies, which are solved last. */
const FIRST_FIXED = 56;

/** More colours carry a load further in one pass, and fewer fill the lanes better. */
const PAIRS_PER_COLOUR = 12;
const LEAST_COLOURS = 6;

const EVERY_COLOUR: u64 = ~(<u64>0);

/** Pairs of one colour are batched with their like: by their points, up to 4, and whether they press. */
const KINDS = 8;

/** float32 has the range for sizes and frictions within this factor of 1, and the digits for bodies this slender. */
const MOST_SCALE: f64 = 1e6;
const MOST_SLENDERNESS: f64 = 30;

/** The first constraint of each colour and kind. They are linked by `nextAlike`. */
const lists = changetype<Values<usize>>(memory.data(NO_COLOUR * KINDS * sizeof<usize>(), 16));
const lanes = changetype<Values<ContactConstraint>>(memory.data(LANES * sizeof<usize>(), 16));

/** False if the island is too small for batches. */
export function beginColouring(island: Island): bool {
  if (island.pairCount < LEAST_PAIRS) return false;
  memory.fill(changetype<usize>(lists), 0, NO_COLOUR * KINDS * sizeof<usize>());
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    body.colours = slendernessOf(body) > MOST_SLENDERNESS ? EVERY_COLOUR : 0;
    body.nextColour = 0;
  }
  // Joints change their bodies' inertia, and take impulses back when they break.
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a);
    const b = island.state.body(joint.b);
    if (a.isDynamic) a.colours = EVERY_COLOUR;
    if (b.isDynamic) b.colours = EVERY_COLOUR;
  }
  return true;
}

function rimSpeedOf(body: Body): f64 {
  return body.isDynamic ? body.spin.length() * body.radius : 0;
}

/** Whether nothing pushes or bounces, and no impact needs timing. */
function isPlain(island: Island, a: Body, b: Body): bool {
  if (a.type == BodyType.Kinematic || b.type == BodyType.Kinematic) return false;
  if (a.restitution > 0 || b.restitution > 0) return false;
  if (a.friction * b.friction > MOST_SCALE) return false;
  const size = sizeOfPair(a, b);
  const fall = max(a.pull, b.pull) * island.state.duration;
  const speed = a.velocity.distanceTo(b.velocity) + fall + rimSpeedOf(a) + rimSpeedOf(b);
  return speed * island.substep <= size && size < MOST_SCALE && size * MOST_SCALE > 1;
}

function takeFixedColour(body: Body): i32 {
  const colour = <i32>ctz(~body.colours & (EVERY_COLOUR << FIRST_FIXED));
  if (colour != NO_COLOUR) body.colours |= (<u64>1) << colour;
  return colour;
}

/**
 * Takes a colour that both bodies have free, or returns NO_COLOUR. It follows their earlier ones until
 * the colours wrap round, so a pass keeps the order of the pairs, and with it its reach up a stack.
 */
export function takeColour(island: Island, a: Body, b: Body): i32 {
  if (!isPlain(island, a, b)) return NO_COLOUR;
  if (!a.isDynamic || !b.isDynamic) return takeFixedColour(a.isDynamic ? a : b);
  const count = min(max(island.pairCount / PAIRS_PER_COLOUR, LEAST_COLOURS), FIRST_FIXED);
  const free = ~(a.colours | b.colours | (EVERY_COLOUR << count));
  if (free == 0) return NO_COLOUR;
  const later = free & (EVERY_COLOUR << max(a.nextColour, b.nextColour));
  const colour = <i32>ctz(later != 0 ? later : free);
  a.colours |= (<u64>1) << colour;
  b.colours |= (<u64>1) << colour;
  a.nextColour = b.nextColour = colour + 1;
  return colour;
}

function kindOf(pair: Pair): i32 {
  const points = min(pair.pointCount, KINDS / 2);
  return pair.wasPressed ? KINDS - points : points - 1;
}

export function addColoured(contact: ContactConstraint, colour: i32): void {
  const list = colour * KINDS + kindOf(contact.pair);
  contact.nextAlike = lists.get(list);
  lists.set(list, changetype<usize>(contact));
}

function addBatch(island: Island, count: i32): void {
  const batch = batchAt(island.batchesEnd);
  batch.fill(lanes, count, island.mass);
  closeBatch(batch, 0);
  island.batchesEnd = batch.end;
}

/** Call it once all constraints are built, as the batches follow them. */
export function buildBatches(island: Island): void {
  for (let colour = 0; colour < NO_COLOUR; colour++) {
    let count = 0;
    for (let kind = 0; kind < KINDS; kind++) {
      for (let at = lists.get(colour * KINDS + kind); at != 0; at = constraintAt(at).nextAlike) {
        lanes.set(count++, constraintAt(at));
        if (count < LANES) continue;
        addBatch(island, count);
        count = 0;
      }
    }
    if (count > 0) addBatch(island, count);
  }
}
