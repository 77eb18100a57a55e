import { greater, Vec3 } from '../math/vec3';
import { addressOf, structAt, Structs } from '../memory/pointers';

/** The id of a face. Which face a vertex is on does not matter, so that it may slide over a mesh. */
export const FACE_ID: u32 = 0;

/** Bits for a piece with a curved side, over which a contact rolls. */
export const CURVED_A: u32 = 1;
export const CURVED_B: u32 = 2;

/** Never FACE_ID. */
export function mixIds(first: u32, second: u32): u32 {
  const mixed = (rotl(first * 0x85ebca6b, 15) + second + 1) * 0x9e3779b1;
  return ((mixed ^ (mixed >> 16)) << 1) | 1;
}

/** From the ids of its ends, in either order. */
export function edgeId(from: u32, to: u32): u32 {
  return mixIds(min(from, to), max(from, to));
}

/** 80 B. It extends its point, midway between the surfaces. */
@unmanaged
export class Contact extends Vec3 {
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  /** Along the normal. Negative for a gap. */
  depth: f64;
  partA: i32;
  partB: i32;
  /** The same from frame to frame while the same vertex, or the same two edges, touch. */
  id: u32;
  /** CURVED_A and CURVED_B, for the pieces that touch. */
  curves: u32;
  private padding: f64;

  /** Unit, from A to B. */
  get normal(): Vec3 {
    return structAt<Vec3, Contact>(this, offsetof<Contact>('normalX'));
  }

  assign(other: Contact): Contact {
    for (let at: usize = 0; at < offsetof<Contact>(); at += 16) {
      v128.store(addressOf(this) + at, v128.load(addressOf(other) + at));
    }
    return this;
  }
}

/** A count, followed by as many contacts as its owner reserved. */
@unmanaged
export class ContactList {
  count: i32;
  private padding: i32;

  get items(): Structs<Contact> {
    return structAt<Structs<Contact>, ContactList>(this, offsetof<ContactList>());
  }

  at(index: i32): Contact {
    return this.items.at(index);
  }

  append(): Contact {
    return this.at(this.count++);
  }

  /** -Infinity when empty. */
  get greatestDepth(): f64 {
    let depth = -Infinity;
    for (let i = 0; i < this.count; i++) depth = greater(depth, this.at(i).depth);
    return depth;
  }

  /** Deepest first. Equals keep their order. */
  sort(spare: Contact): void {
    for (let i = 1; i < this.count; i++) {
      if (this.at(i).depth <= this.at(i - 1).depth) continue;
      spare.assign(this.at(i));
      let to = i;
      for (; to > 0 && this.at(to - 1).depth < spare.depth; to--)
        this.at(to).assign(this.at(to - 1));
      this.at(to).assign(spare);
    }
  }
}

export const LIST_BYTES = <i32>offsetof<ContactList>();
export const CONTACT_BYTES = <i32>offsetof<Contact>();
