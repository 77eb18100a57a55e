import type { KernelCloud } from '../runtime/kernel-cloud.js';
import type { KernelHull } from '../runtime/kernel-hull.js';
import type { KernelPrimitive } from '../runtime/kernel-primitive.js';
import type { KernelShape, PrimitiveKind, ShapeKind } from '../runtime/kernel-shape.js';
import type { CompoundBody } from './compound.js';
import type { FieldBody } from './field-body.js';
import type { MeshStorage } from './mesh-storage.js';

interface Bodies extends Record<PrimitiveKind, KernelPrimitive> {
  convexHull: KernelHull;
  triangleMesh: MeshStorage;
  compound: CompoundBody;
  pointCloud: KernelCloud;
  heightField: FieldBody;
}

/** The same body, typed so that a switch on its kind compiles only if it handles every kind. */
export function byKind(body: KernelShape): Bodies[ShapeKind] {
  return body as Bodies[ShapeKind];
}
