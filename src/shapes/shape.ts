/// <reference lib="esnext.disposable" preserve="true" />

/** Geometry with no position of its own, so one shape serves any number of objects. */
export interface Shape extends Disposable {
  /** The name of the function that made it, such as 'sphere' or 'triangleMesh'. */
  readonly kind: string;
  /** Frees memory now. Idempotent. A world or a compound keeps its own shapes alive. */
  dispose(): void;
}
