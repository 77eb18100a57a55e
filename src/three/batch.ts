// The instances of a BatchedMesh, and a shape for each geometry that they use.
import type { BatchedMesh } from 'three';
import { type TriangleMesh, triangleMesh } from '../index.js';
import { SolidhitError } from '../math/errors.js';
import { areEqual, Patch } from './patch.js';

/** A new object each time that an id is given out. */
export interface BatchInstance {
  readonly active: boolean;
  readonly visible: boolean;
  readonly geometryIndex: number;
}

/** By id. The public calls tell of a deleted id only by throwing, and of a reused one not at all. */
export function instancesOf(batch: BatchedMesh): readonly BatchInstance[] {
  const { _instanceInfo: instances, _matricesTexture: matrices } = batch as unknown as {
    _instanceInfo?: BatchInstance[];
    _matricesTexture: unknown;
  };
  // A batch that has been disposed of has no matrices.
  if (instances) return matrices ? instances : [];
  throw new SolidhitError(
    'UNSUPPORTED',
    "This version of three does not list a BatchedMesh's instances; update three, or return false for the mesh from `settings`.",
  );
}

interface Built {
  readonly patch: Patch;
  readonly shape: TriangleMesh;
  readonly checkedAt: number;
}

export class BatchShapes {
  private readonly built = new Map<number, Built>();
  private round = 0;

  constructor(
    private readonly batch: BatchedMesh,
    private readonly solid: boolean | undefined,
  ) {}

  /** Starts a round, in which each geometry is looked at once, and drops those of no instance. */
  start(instances: readonly BatchInstance[]): void {
    this.round++;
    const used = new Set<number>();
    for (const { active, geometryIndex } of instances) if (active) used.add(geometryIndex);
    for (const [id, { shape }] of this.built) {
      if (used.has(id)) continue;
      shape.dispose();
      this.built.delete(id);
    }
  }

  /** The same shape for as long as the triangles are, wherever in the buffers they are moved to. */
  shapeOf(geometryId: number): TriangleMesh {
    const known = this.built.get(geometryId);
    if (known?.checkedAt === this.round) return known.shape;
    const { geometry } = this.batch;
    const { start = 0, count = 0 } = this.batch.getGeometryRangeAt(geometryId) ?? {};
    const ranges = [start, start + count - (count % 3)];
    const isUntouched = known && known.patch.covers(geometry, ranges) && !known.patch.hasMoved;
    const patch = isUntouched ? known.patch : new Patch(geometry, ranges, false);
    const { positions, indices } = patch;
    const isSame =
      known && areEqual(positions, known.patch.positions) && areEqual(indices, known.patch.indices);
    const shape = isSame ? known.shape : triangleMesh({ positions, indices, solid: this.solid });
    if (!isSame) known?.shape.dispose();
    this.built.set(geometryId, { patch, shape, checkedAt: this.round });
    return shape;
  }

  clear(): void {
    this.start([]);
  }
}
