// Gathers any number of manifolds into regions of like normal and place, in bounded memory: a region
// keeps only its deepest point and its furthest in a few directions.
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt, Values } from '../../memory/pointers';
import { Contact, CONTACT_BYTES, ContactList, LIST_BYTES } from '../../narrowphase/contact';
import { scene } from './scene';
import { LIKE_NORMAL, LINK, SAME_NORMAL } from './tolerances';

/** Beyond this, a manifold joins the region whose normal is most like its own. */
export const MOST_REGIONS = 256;

export const NO_REGION = changetype<Region>(0);

/** Every corner of 45 degrees or more is the furthest in one of them. */
const DIRECTIONS = 8;

/** Turns the directions off the axes, along which whole edges would tie. */
const PHASE: f64 = 0.37;

const direction = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** An axis-aligned box, which extends its lowest corner. Points link up when their places meet. */
@unmanaged
export class Place extends Vec3 {
  private highX: f64;
  private highY: f64;
  private highZ: f64;

  get high(): Vec3 {
    return structAt<Vec3, Place>(this, offsetof<Place>('highX'));
  }

  surround(points: ContactList): Place {
    this.high.copy(this.copy(points.at(0)));
    for (let i = 1; i < points.count; i++) this.include(points.at(i), points.at(i));
    return this;
  }

  include(low: Vec3, high: Vec3): void {
    this.min(this, low);
    this.high.max(this.high, high);
  }

  /** Along the axis that parts the boxes most; negative if they overlap. */
  gapTo(low: Vec3, high: Vec3): f64 {
    offset.max(offset.subtract(low, this.high), direction.subtract(this, high));
    return greater(greater(offset.x, offset.y), offset.z);
  }

  meets(other: Place): bool {
    return this.gapTo(other, other.high) <= 2 * LINK * scene.size + scene.slack;
  }
}

/** Three vectors follow it, a score for each direction, and then the list of points. */
@unmanaged
export class Region extends Place {
  /** False for an overlap, until it proves to be the shortest way to part some pair of pieces. */
  isNeeded: i32;
  private padding: i32;

  private get origin(): Vec3 {
    return structAt<Vec3, Region>(this, offsetof<Region>());
  }

  private get tangent(): Vec3 {
    return structAt<Vec3, Vec3>(this.origin, offsetof<Vec3>());
  }

  private get bitangent(): Vec3 {
    return structAt<Vec3, Vec3>(this.tangent, offsetof<Vec3>());
  }

  private get scores(): Values<f64> {
    return structAt<Values<f64>, Vec3>(this.bitangent, offsetof<Vec3>());
  }

  /** The furthest point in each direction, then the deepest. */
  get points(): ContactList {
    return changetype<ContactList>(this.scores.from(DIRECTIONS));
  }

  get deepest(): Contact {
    return this.points.at(DIRECTIONS);
  }

  get normal(): Vec3 {
    return this.deepest.normal;
  }

  get depth(): f64 {
    return this.deepest.depth;
  }

  start(contact: Contact): Region {
    this.isNeeded = 0;
    this.high.copy(this.copy(contact));
    this.origin.copy(contact);
    offset.cross(contact.normal, direction.perpendicularTo(contact.normal));
    this.tangent.normalise(direction.addScaled(direction, offset, PHASE));
    this.bitangent.cross(contact.normal, this.tangent);
    for (let i = 0; i < DIRECTIONS; i++) this.scores.set(i, -Infinity);
    this.points.count = DIRECTIONS + 1;
    this.deepest.assign(contact);
    return this;
  }

  absorb(points: ContactList, place: Place): void {
    this.include(place, place.high);
    for (let i = 0; i < points.count; i++) this.take(points.at(i));
  }

  take(contact: Contact): void {
    if (contact.depth > this.depth) this.deepest.assign(contact);
    const x = offset.subtract(contact, this.origin).dot(this.tangent);
    const y = offset.dot(this.bitangent);
    const bonus = scene.depthWeight * contact.depth;
    this.offer(0, x, bonus, contact);
    this.offer(2, y, bonus, contact);
    this.offer(4, (x + y) * Math.SQRT1_2, bonus, contact);
    this.offer(6, (x - y) * Math.SQRT1_2, bonus, contact);
  }

  /** To both ends of a line. */
  @inline
  private offer(slot: i32, position: f64, bonus: f64, contact: Contact): void {
    if (bonus + position > this.scores.get(slot)) this.keep(slot, bonus + position, contact);
    if (bonus - position > this.scores.get(slot + 1))
      this.keep(slot + 1, bonus - position, contact);
  }

  private keep(slot: i32, score: f64, contact: Contact): void {
    this.scores.set(slot, score);
    this.points.at(slot).assign(contact);
  }
}

const REGION_BYTES =
  <i32>(offsetof<Region>() + 3 * offsetof<Vec3>()) +
  (8 * DIRECTIONS + LIST_BYTES + (DIRECTIONS + 1) * CONTACT_BYTES);
const storage = memory.data(MOST_REGIONS * REGION_BYTES, 16);

/** A count, followed by the regions' addresses. */
@unmanaged
class Regions {
  count: i32;

  private get list(): Values<Region> {
    return structAt<Values<Region>, Regions>(this, offsetof<Regions>());
  }

  at(index: i32): Region {
    return this.list.get(index);
  }

  /** The region that has a contact's normal in the same place, within `spread` of a depth; or NO_REGION. */
  find(contact: Contact, place: Place, depth: f64, spread: f64): Region {
    const normal = contact.normal;
    for (let i = this.count - 1; i >= 0; i--) {
      const region = this.at(i);
      if (region.normal.dot(normal) < SAME_NORMAL || !region.meets(place)) continue;
      // The box of a tilted region reaches far out of its plane.
      const height = offset.subtract(contact, region.deepest).dot(normal);
      if (abs(height) > 2 * LINK * scene.size + spread) continue;
      if (abs(region.depth - depth) <= spread) return region;
    }
    return NO_REGION;
  }

  /** Not once any has been removed. */
  open(contact: Contact): Region {
    if (this.count == MOST_REGIONS) return this.mostLike(contact.normal);
    const region = changetype<Region>(storage + <usize>(this.count * REGION_BYTES));
    this.list.set(this.count++, region);
    return region.start(contact);
  }

  /** The rest keep their order. */
  remove(index: i32): void {
    const to = addressOf(this.list.from(index));
    memory.copy(to, to + sizeof<Region>(), <usize>(--this.count - index) * sizeof<Region>());
  }

  /** Shallowest first. */
  sort(): void {
    for (let i = 1; i < this.count; i++) {
      const region = this.at(i);
      let to = i;
      for (; to > 0 && this.at(to - 1).depth > region.depth; to--)
        this.list.set(to, this.at(to - 1));
      this.list.set(to, region);
    }
  }

  /** Gives each region's points one normal, and then joins the regions of like normal that meet. */
  unite(): void {
    for (let i = 0; i < this.count; i++) {
      const region = this.at(i);
      for (let j = 0; j < DIRECTIONS; j++) region.points.at(j).normal.copy(region.normal);
    }
    for (let i = this.count - 1; i > 0; i--) {
      const region = this.at(i);
      for (let j = i - 1; j >= 0; j--) {
        const other = this.at(j);
        if (region.normal.dot(other.normal) < LIKE_NORMAL || !region.meets(other)) continue;
        other.absorb(region.points, region);
        this.remove(i);
        break;
      }
    }
  }

  private mostLike(normal: Vec3): Region {
    let best = this.at(0);
    for (let i = 1; i < this.count; i++) {
      if (this.at(i).normal.dot(normal) > best.normal.dot(normal)) best = this.at(i);
    }
    return best;
  }
}

export const regions = changetype<Regions>(memory.data(4 + 4 * MOST_REGIONS, 16));
