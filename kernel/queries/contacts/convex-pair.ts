// The manifold of two convex pieces.
import { Convex, Core, sizeOf } from '../../shapes/convex';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { leastDepthOfBoxes } from '../../narrowphase/sat';
import { Contact, ContactList, FACE_ID } from '../../narrowphase/contact';
import { reduce } from './reduce';
import { LEAST_SPACING, MESH_TIE, RIM_TIE, SAME_DEPTH } from './tolerances';
import { FEATURE_PAIR_BYTES, FeaturePair, MANIFOLD_BYTES } from '../../narrowphase/clip';

/** Scratch for one pair of pieces, which the files of this folder share. */
export const features = changetype<FeaturePair>(memory.data(FEATURE_PAIR_BYTES, 16));
export const manifold = changetype<ContactList>(memory.data(MANIFOLD_BYTES, 16));

const boxAxis = Static.of<Vec3>();
const overlap = Static.of<Proximity>();
const unused = Static.of<Proximity>();

/** The last two convex pieces were at least this far apart. */
export let provenGap: f64 = 0;

/** The nearest or deepest points, which clipping misses on curved and crossing features. */
export function setWitness(out: Contact, found: Proximity): Contact {
  out.lerp(found.pointA, found.pointB, 0.5);
  out.normal.copy(found.normal);
  out.depth = -found.distance;
  out.partA = found.partA;
  out.partB = found.partB;
  out.id = FACE_ID;
  out.curves = 0;
  return out;
}

/** Drops the points of `manifold` that are shallower than `least`, and caps the rest at `most`. */
export function keepDepths(least: f64, most: f64): void {
  let kept = 0;
  for (let i = 0; i < manifold.count; i++) {
    const contact = manifold.at(i);
    if (contact.depth < least) continue;
    contact.depth = lesser(contact.depth, most);
    if (kept++ < i) manifold.at(kept - 1).assign(contact);
  }
  manifold.count = kept;
}

function slackOf(a: Convex, b: Convex): f64 {
  return SAME_DEPTH * sizeOf(a, b) + WORLD_ROUNDING * (a.anchor.taxicab() + b.anchor.taxicab());
}

function reduceManifold(
  a: Convex,
  b: Convex,
  margin: f64,
  depth: f64,
  slack: f64,
  out: ContactList,
): void {
  const size = min(a.reach, b.reach);
  keepDepths(-margin - slack, depth);
  for (let i = 0; i < manifold.count; i++)
    manifold.at(i).depth = greater(manifold.at(i).depth, -margin);
  const tie = slack + (features.isRound ? RIM_TIE * size : 0);
  reduce(manifold, tie, LEAST_SPACING * size + slack, out);
  for (let i = 0; i < out.count; i++) features.identify(out.at(i), a, b, MESH_TIE * size + slack);
}

/** False, with nothing added, unless the boxes are surely apart or clipping finds their deepest point. */
function settleBoxes(a: Convex, b: Convex, margin: f64, slack: f64, out: ContactList): bool {
  const depth = leastDepthOfBoxes(a, b, slack, -margin - slack, boxAxis);
  provenGap = -depth - slack;
  if (depth < -margin - slack) return true;
  if (depth < slack - margin || depth == Infinity) return false;
  features.find(a, b, boxAxis);
  features.clip(manifold, slack);
  if (manifold.greatestDepth < depth - slack) return false;
  reduceManifold(a, b, margin, depth, slack, out);
  return true;
}

/** Fills an empty list with one manifold, if the pieces are within the margin. False when they overlap without end. */
export function findConvexContacts(a: Convex, b: Convex, margin: f64, out: ContactList): bool {
  const slack = slackOf(a, b);
  provenGap = 0;
  if (a.core == Core.Box && b.core == Core.Box && settleBoxes(a, b, margin, slack, out))
    return true;
  const distance = measureOverlap(a, b, margin + slack, NO_CACHE, overlap);
  if (abs(distance) == Infinity) return distance > 0;
  // On the very edge of the margin, the test that `intersects` makes has the last word.
  if (distance > margin - slack && !separate(a, b, margin, margin, NO_CACHE, unused)) return true;
  overlap.distance = min(distance, margin);

  if (a.isHalfSpace && b.isHalfSpace) {
    setWitness(out.append(), overlap);
    return true;
  }
  features.find(a, b, overlap.normal);
  features.clip(manifold, slack);
  setWitness(manifold.append(), overlap);
  reduceManifold(a, b, margin, -overlap.distance, slack, out);
  return true;
}
