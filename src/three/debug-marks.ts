// The ends of the strokes that show boxes, contacts and joints, in world space.
import { Vector3 } from 'three';
import type { RigidBody } from '../dynamics/body.js';
import type { JointHandle } from '../dynamics/joints/joint.js';
import { type Contact, contacts, type World } from '../index.js';
import { toMatrix } from '../math/affine.js';
import { boxCorners } from '../runtime/kernel-shape.js';
import type { ColliderNode } from '../world/scene-node.js';
import { crossAt, vectorOf } from './lines.js';
import { BOX_EDGES } from './wireframe.js';

const MOST_CONTACTS = 16;

export interface Touch {
  readonly pair: readonly [ColliderNode, ColliderNode];
  readonly contacts: Contact[];
}

/** `boxes` are the scene's, by slot. An unbounded or empty one is not drawn. */
export function boxEnds(colliders: readonly ColliderNode[], boxes: Float64Array): Vector3[] {
  return colliders.flatMap(({ slot }) => {
    const box = boxes.subarray(6 * slot, 6 * slot + 6);
    if (!box.every(Number.isFinite)) return [];
    const corners = boxCorners(box, box.subarray(3));
    return BOX_EDGES.map((corner) => new Vector3().fromArray(corners, 3 * corner));
  });
}

/**
 * Found by queries, since an update would use up the events that the caller is waiting for. Gaps
 * count up to `gapShare` of the smaller one's size.
 */
export function findTouches(
  world: World,
  colliders: readonly ColliderNode[],
  gapShare: number,
  isWanted: (a: ColliderNode, b: ColliderNode) => boolean,
): Touch[] {
  const sizeOf = ({ use, world: pose }: ColliderNode): number => use.extent.radiusUnder(pose);
  const touches: Touch[] = [];
  for (const a of colliders) {
    // Each pair is found from the side that can move or, if both can, from the smaller.
    if (a.fixed) continue;
    const [shape, pose, size] = [a.use.handle, toMatrix(a.world), sizeOf(a)];
    const margin = size < Infinity ? gapShare * size : 0;
    for (const b of world.overlaps(shape, pose, { margin, exclude: a }) as ColliderNode[]) {
      const other = sizeOf(b);
      const isFirst = b.fixed || size < other || (size === other && a.serial < b.serial);
      if (!isFirst || !a.isTestedWith(b) || !isWanted(a, b)) continue;
      const hasContacts = !a.sensor && !b.sensor && Math.min(size, other) < Infinity;
      const found =
        hasContacts &&
        contacts(shape, pose, b.use.handle, toMatrix(b.world), {
          margin: gapShare * Math.min(size, other),
          maxContacts: MOST_CONTACTS,
        });
      touches.push({ pair: [a, b], contacts: found ? found.contacts : [] });
    }
  }
  return touches;
}

/** A cross at each anchor, tied to its body and to the other anchor, and the axis if it has one. */
export function jointEnds(bodies: readonly RigidBody[], length: number): Vector3[] {
  const joints = new Set(bodies.flatMap((body) => body.joints as JointHandle[]));
  return [...joints].flatMap((joint) => {
    const { kind, sides } = joint.placement;
    const ends = sides.map(({ anchor }) => vectorOf(anchor));
    for (const { body, anchor, axis } of sides) {
      ends.push(...crossAt(anchor, length / 4));
      if (body) ends.push(vectorOf(anchor), vectorOf(body.position));
      if (kind !== 'hinge' && kind !== 'slider') continue;
      ends.push(...[-length, length].map((way) => vectorOf(axis).multiplyScalar(way).add(anchor)));
    }
    return ends;
  });
}
