import { IDENTITY } from '../math/affine.js';
import { badOption, readFlag, readOptions } from '../math/options.js';
import { midpoint, subtract, sumOfSizes, vectorAt } from '../math/vec3.js';
import { readRegion, type Region } from '../query/select/region.js';
import { takesShape } from '../query/select/shape.js';
import { type KernelRegion, withRegion } from '../runtime/selection.js';
import type { WorldQueries } from './queries.js';
import type { ColliderNode } from './scene-node.js';
import type { Scene } from './scene.js';
import type { Collider, QueryFilter } from './types.js';
import { askWorld, World } from './world.js';

const OPTIONS = ['mask', 'exclude', 'contained'] as const;

/**
 * The colliders whose shapes touch a region, in the order that they were added. A region inside a
 * solid touches it. Hidden colliders and sensors count too.
 */
export function selectColliders<T>(
  world: World<T>,
  region: Region,
  options?: QueryFilter & {
    /** Only those that lie wholly inside. Default: false. */
    contained?: boolean;
  },
): Collider<T>[] {
  if (!(world instanceof World)) throw badOption('world', world, 'a World');
  const given = readOptions(options, 'selectColliders', OPTIONS);
  const contained = readFlag(given.contained, 'contained') ?? false;
  const data = readRegion(region);
  const found = askWorld(world, given, (scene, queries, accepts) => {
    const candidates = candidatesIn(scene, queries, data.bounds).filter(accepts);
    return withRegion(data, contained, (lent) =>
      candidates.filter((collider) => takesCollider(lent, collider, scene.boxes.values)),
    );
  });
  return found.sort((a, b) => a.serial - b.serial) as Collider<T>[];
}

function candidatesIn(scene: Scene, queries: WorldQueries, bounds?: Float64Array): ColliderNode[] {
  scene.bringUpToDate();
  if (!bounds) return scene.colliders.filter((collider) => collider !== null);
  const candidates: ColliderNode[] = [];
  queries.visitAlong(bounds, [0, 0, 0], (collider) => {
    candidates.push(collider);
    return 1;
  });
  return candidates;
}

function takesCollider(region: KernelRegion, collider: ColliderNode, boxes: Float64Array): boolean {
  const high = vectorAt(boxes, 6 * collider.slot + 3);
  const centre = midpoint(vectorAt(boxes, 6 * collider.slot), high);
  // The box of a half-space is endless, and that of an empty shape is inside out.
  const place = Number.isFinite(sumOfSizes(centre))
    ? region.placeOfBox(IDENTITY, centre, subtract(high, centre))
    : 'unsure';
  if (place !== 'unsure') return place === 'inside';
  return takesShape(region, collider.use.body, Float64Array.from(collider.world));
}
