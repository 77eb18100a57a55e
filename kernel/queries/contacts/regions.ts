// Gathers any number of manifolds into regions of like normal and place, in bounded memory: a region
// keeps only its deepest point and its furthest in a few directions.
import { Convex, Core } from '../../shapes/convex';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Values } from '../../memory/pointers';
import { Contact, CONTACT_BYTES, ContactList, LIST_BYTES } from '../../narrowphase/contact';
import { scene } from './scene';

/** Beyond this, a manifold joins the region whose normal is most like its own. */
export const MOST_REGIONS = 256;

/** The cosine of 10 degrees. Within it, one set of points supports for both normals. */
const LIKE_NORMAL: f64 = 0.985;

/** Every corner of 45 degrees or more is the furthest in one of them. */
const DIRECTIONS = 8;

/** Turns the directions off the axes, along which whole edges would tie. */
const PHASE: f64 = 0.37;

const direction = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const low = Static.of<Vec3>();
const high = Static.of<Vec3>();

/** Five vectors, a score for each direction, then the list of points. */
@unmanaged
export class Region {
  private vector(index: i32): Vec3 {
    return structAt<Vec3, Region>(this, <usize>index * offsetof<Vec3>());
  }

  get low(): Vec3 {
    return this.vector(0);
  }

  get high(): Vec3 {
    return this.vector(1);
  }

  private get origin(): Vec3 {
    return this.vector(2);
  }

  private get tangent(): Vec3 {
    return this.vector(3);
  }

  private get bitangent(): Vec3 {
    return this.vector(4);
  }

  private get scores(): Values<f64> {
    return changetype<Values<f64>>(this.vector(5));
  }

  /** The furthest point in each direction, then the deepest. */
  get points(): ContactList {
    return changetype<ContactList>(this.scores.from(DIRECTIONS));
  }

  get deepest(): Contact {
    return this.points.at(DIRECTIONS);
  }

  start(contact: Contact): void {
    this.low.copy(low);
    this.high.copy(high);
    this.origin.copy(contact);
    offset.cross(contact.normal, direction.perpendicularTo(contact.normal));
    this.tangent.normalise(direction.addScaled(direction, offset, PHASE));
    this.bitangent.cross(contact.normal, this.tangent);
    for (let i = 0; i < DIRECTIONS; i++) this.scores.set(i, -Infinity);
    this.points.count = DIRECTIONS + 1;
    this.deepest.assign(contact);
  }

  absorb(list: ContactList, from: Vec3, to: Vec3): void {
    this.low.min(this.low, from);
    this.high.max(this.high, to);
    for (let i = 0; i < list.count; i++) {
      const contact = list.at(i);
      if (contact.depth > this.deepest.depth) this.deepest.assign(contact);
      const x = offset.subtract(contact, this.origin).dot(this.tangent);
      const y = offset.dot(this.bitangent);
      this.offer(0, x, contact);
      this.offer(1, y, contact);
      this.offer(2, (x + y) * Math.SQRT1_2, contact);
      this.offer(3, (x - y) * Math.SQRT1_2, contact);
    }
  }

  meets(from: Vec3, to: Vec3): bool {
    for (let axis = 0; axis < 3; axis++) {
      if (from.get(axis) > this.high.get(axis) || to.get(axis) < this.low.get(axis)) return false;
    }
    return true;
  }

  /** Whether no point where two pieces overlap, at most `depth` deep, could widen the region. */
  surrounds(a: Convex, b: Convex, depth: f64): bool {
    const smaller = a.reach < b.reach ? a : b;
    if (smaller.core != Core.Triangle || !this.meets(smaller.anchor, smaller.anchor)) return false;
    if (depth > this.deepest.depth + scene.slack) return false;
    const other = smaller == a ? b : a;
    const wanted = this.widenedBy(smaller, depth);
    return wanted == 0 || (other.core == Core.Triangle && !(wanted & this.widenedBy(other, depth)));
  }

  /** A bit for each direction in which a corner of the triangle, that deep, would be the furthest. */
  private widenedBy(triangle: Convex, depth: f64): i32 {
    let slots = 0;
    const bonus = scene.depthWeight * depth;
    for (let corner = 0; corner < 3; corner++) {
      offset.subtract(triangle.anchor, this.origin);
      if (corner > 0) offset.add(offset, triangle.column(corner - 1));
      const x = offset.dot(this.tangent);
      const y = offset.dot(this.bitangent);
      slots |= this.beats(0, x, bonus) | this.beats(1, y, bonus);
      slots |= this.beats(2, (x + y) * Math.SQRT1_2, bonus);
      slots |= this.beats(3, (x - y) * Math.SQRT1_2, bonus);
    }
    return slots;
  }

  private beats(line: i32, position: f64, bonus: f64): i32 {
    const forward = i32(bonus + position > this.scores.get(2 * line));
    return (forward | (i32(bonus - position > this.scores.get(2 * line + 1)) << 1)) << (2 * line);
  }

  private offer(line: i32, position: f64, contact: Contact): void {
    for (let end = 0; end < 2; end++) {
      const slot = 2 * line + end;
      const score = (end == 0 ? position : -position) + scene.depthWeight * contact.depth;
      if (score <= this.scores.get(slot)) continue;
      this.scores.set(slot, score);
      this.points.at(slot).assign(contact);
    }
  }
}

const REGION_BYTES =
  5 * <i32>offsetof<Vec3>() + 8 * DIRECTIONS + LIST_BYTES + (DIRECTIONS + 1) * CONTACT_BYTES;
const storage = memory.data(MOST_REGIONS * REGION_BYTES, 16);

export let regionCount = 0;

export function regionAt(index: i32): Region {
  return changetype<Region>(storage + <usize>(index * REGION_BYTES));
}

export function clearRegions(): void {
  regionCount = 0;
}

function removeRegion(index: i32): void {
  memory.copy(addressOf(regionAt(index)), addressOf(regionAt(--regionCount)), REGION_BYTES);
}

/** Sets the place of the next points added: the box around these, grown by `reach`. */
export function markPlace(outline: ContactList, reach: f64): void {
  low.copy(outline.at(0));
  high.copy(low);
  for (let i = 1; i < outline.count; i++) {
    low.min(low, outline.at(i));
    high.max(high, outline.at(i));
  }
  offset.set(reach, reach, reach);
  low.subtract(low, offset);
  high.add(high, offset);
}

function welcomes(region: Region, normal: Vec3): bool {
  return region.deepest.normal.dot(normal) >= LIKE_NORMAL && region.meets(low, high);
}

function mostAlike(normal: Vec3): Region {
  let best = regionAt(0);
  for (let i = 1; i < regionCount; i++) {
    if (regionAt(i).deepest.normal.dot(normal) > best.deepest.normal.dot(normal))
      best = regionAt(i);
  }
  return best;
}

/** Whether points with this normal, at the marked place, would join a region. */
export function wouldJoin(normal: Vec3): bool {
  for (let i = 0; i < regionCount; i++) if (welcomes(regionAt(i), normal)) return true;
  return false;
}

/** Adds one or more points with one normal, and unites the regions that they bridge. */
export function addToRegions(points: ContactList): void {
  const normal = points.at(0).normal;
  let home = -1;
  for (let i = 0; i < regionCount; i++) {
    const region = regionAt(i);
    if (!welcomes(region, normal)) continue;
    if (home < 0) {
      home = i;
    } else {
      regionAt(home).absorb(region.points, region.low, region.high);
      removeRegion(i--);
    }
  }
  if (home < 0 && regionCount < MOST_REGIONS) regionAt((home = regionCount++)).start(points.at(0));
  (home < 0 ? mostAlike(normal) : regionAt(home)).absorb(points, low, high);
}

/**
 * What has just passed through a two-sided surface sees a gap from behind, which would hold it
 * there. Drops each gap that undoing an overlap in the same place must close.
 */
export function dropGapsFromBehind(slack: f64): void {
  for (let i = 0; i < regionCount; i++) {
    const gap = regionAt(i);
    for (let j = 0; j < regionCount && gap.deepest.depth <= slack; j++) {
      const overlap = regionAt(j).deepest;
      if (overlap.depth <= slack || overlap.depth + gap.deepest.depth < -slack) continue;
      if (overlap.normal.dot(gap.deepest.normal) > -LIKE_NORMAL) continue;
      if (!regionAt(j).meets(gap.low, gap.high)) continue;
      removeRegion(i--);
      break;
    }
  }
}
