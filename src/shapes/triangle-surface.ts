import type { FieldBody } from './field-body.js';
import { byKind } from './kinds.js';
import type { MeshStorage } from './mesh-storage.js';
import { notAShape, ShapeHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

/** As `shapeBody`, for a query of a shape whose triangles have indices. */
export function triangleSurfaceBody(shape: Shape, name: string): MeshStorage | FieldBody {
  const body = shape instanceof ShapeHandle ? byKind(shape.body(name)) : null;
  if (body?.kind === 'triangleMesh' || body?.kind === 'heightField') return body;
  throw notAShape(name, shape, 'a shape made by triangleMesh or heightField');
}
