import type { KernelShape } from '../../runtime/kernel-shape.js';
import { byKind } from '../kinds.js';
import { shapeBody } from '../shape-handle.js';
import type { Shape } from '../shape.js';
import { encodeCloud } from './cloud-section.js';
import { encodeCompound } from './compound-section.js';
import { encodeHull, encodePrimitive } from './convex-sections.js';
import { encodeField } from './field-section.js';
import { encodeMesh } from './mesh-section.js';
import { encodeTrees } from './tree-section.js';
import { encodeFile } from './writer.js';

/**
 * A shape as bytes, to save or to send to a worker. A mesh is saved with the hierarchies that it
 * has built, and builds the default one first if it has none. Every later release reads the bytes.
 */
export function serialize(shape: Shape): Uint8Array<ArrayBuffer> {
  return encodeFile(encodeShape(shapeBody(shape, 'shape')));
}

function encodeShape(shape: KernelShape): Uint8Array[] {
  const body = byKind(shape);
  switch (body.kind) {
    case 'triangleMesh':
      return [encodeMesh(body), ...encodeTrees(body)];
    case 'convexHull':
      return [encodeHull(body)];
    case 'pointCloud':
      return [encodeCloud(body)];
    case 'heightField':
      return [encodeField(body)];
    case 'compound': {
      const children = [...new Set(body.leaves.map(({ shape }) => shape))];
      return [...children.flatMap(encodeShape), encodeCompound(body, children)];
    }
    default:
      return [encodePrimitive(body)];
  }
}
