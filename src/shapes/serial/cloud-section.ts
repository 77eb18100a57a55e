// A point cloud is saved as its radius and points. Its tree is quick to build again.
import { MAX_VERTICES } from '../../geometry/limits.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import type { KernelCloud } from '../../runtime/kernel-cloud.js';
import { cloudBody } from '../point-cloud.js';
import { CLOUD_TAG } from './format.js';
import type { Section } from './reader.js';
import { encodeSection } from './writer.js';

export function encodeCloud(cloud: KernelCloud): Uint8Array {
  return encodeSection(CLOUD_TAG, [Float64Array.of(cloud.ball.halves[0]), cloud.viewPositions()]);
}

export function decodeCloud(section: Section): KernelCloud {
  const radii = section.coordinates('radius', 1);
  const points = section.array(Float64Array);
  section.finish();
  section.check(radii.length === 1 && radii[0] >= 0, 'does not have one radius of 0 or more');
  section.check(points.length % 3 === 0, `has ${points.length} points, not 3 each`);
  section.check(points.length <= 3 * MAX_VERTICES, `has over ${MAX_VERTICES} points`);
  for (let i = 0; i < points.length; i++) {
    const isSkipped = Number.isNaN(points[i - (i % 3)]);
    if (isSkipped ? Number.isNaN(points[i]) : Math.abs(points[i]) <= MAX_MAGNITUDE) continue;
    throw section.fault(`has ${points[i]} as points[${i}]`);
  }
  return cloudBody(points, radii[0] + 0);
}
