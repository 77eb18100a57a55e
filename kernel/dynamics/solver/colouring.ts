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

export const NO_COLOUR = 32;

/** With fewer, most lanes would be empty. */
const LEAST_PAIRS = 32;

/** The colours of contacts with fixed bodies, which are solved last. */
const FIXED_COLOURS: u32 = 0xff000000;

/** Pairs of one colour are batched with their like: by their points, up to 4, and whether they press. */
const KINDS = 8;

/** float32 has the range for sizes within this factor of 1, and the digits for bodies this slender. */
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
    body.colours = slendernessOf(body) > MOST_SLENDERNESS ? ~0 : 0;
  }
  // Joints change their bodies' inertia, and take impulses back when they break.
  for (let i = 0; i < island.jointCount; i++) {
    const joint = island.joint(i);
    const a = island.state.body(joint.a);
    const b = island.state.body(joint.b);
    if (a.isDynamic) a.colours = ~0;
    if (b.isDynamic) b.colours = ~0;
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
  const size = sizeOfPair(a, b);
  const speed = a.velocity.distanceTo(b.velocity) + rimSpeedOf(a) + rimSpeedOf(b);
  return speed * island.substep <= size && size < MOST_SCALE && size * MOST_SCALE > 1;
}

/** The first colour that both bodies have free, which is then taken, or NO_COLOUR. */
export function takeColour(island: Island, a: Body, b: Body): i32 {
  if (!isPlain(island, a, b)) return NO_COLOUR;
  const taken = (a.isDynamic ? a.colours : 0) | (b.isDynamic ? b.colours : 0);
  const free = ~taken & (a.isDynamic && b.isDynamic ? ~FIXED_COLOURS : FIXED_COLOURS);
  const lowest = free & (0 - free);
  if (a.isDynamic) a.colours |= lowest;
  if (b.isDynamic) b.colours |= lowest;
  return <i32>ctz(free);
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
