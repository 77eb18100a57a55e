import type { HierarchyKind } from '../runtime/hierarchy.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { PlainHandle } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { extentOf, type ShapeExtent } from './shape-extent.js';

/** A shape as one world holds it: kept alive, measured, and watched for deformation. */
export class ShapeUse {
  /** The world's own handle, which outlives the caller's. */
  readonly handle: Shape;
  /** Those that have the shape, whose boxes go stale when it is deformed. */
  readonly colliders = new Set<{ markStale(): void }>();
  extent: ShapeExtent;

  constructor(
    readonly body: KernelShape,
    kind: string,
    hierarchy: HierarchyKind,
  ) {
    // Building a tree cannot be interrupted, so it must not wait for an update with a budget.
    if (body instanceof KernelMesh && !body.isEmpty) body.readyWith(hierarchy);
    this.extent = extentOf(body);
    this.handle = new PlainHandle(kind, body.retain());
  }

  /** Measures the shape again if it has been deformed, and says whether it had. */
  followDeformation(): boolean {
    const before = this.extent;
    this.extent = extentOf(this.body);
    return this.extent !== before;
  }
}
