import { usedBounds } from '../../geometry/bounds.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import { hasCode } from '../../math/errors.js';
import { vertexAt } from '../../math/vec3.js';
import { classify } from '../../query/classify.js';
import { containsPoint } from '../../query/contains-point.js';
import { intersects } from '../../query/intersects.js';
import type { Shape } from '../../shapes/shape.js';
import { triangleMesh } from '../../shapes/triangle-mesh.js';
import { overlapsAmong } from '../overlaps.js';
import { type Shell, SURE_FACING } from './shell.js';

/**
 * Tells which shells bound cavities. One that lies within another is a cavity, unless both surely
 * face the same way: then it is a body sunk in another. What lies in a cavity is a body again.
 */
export function findCavities(shells: Shell[]): boolean[] {
  const isCavity = shells.map(() => false);
  if (shells.length < 2 || shells.every((shell) => compareFacing(shell, shells[0]) > 0))
    return isCavity;

  const bounds = shells.map(({ own }) => usedBounds(own.positions, own.indices));
  const sizes = bounds.map(({ min, max }) => Math.hypot(...max.map((high, i) => high - min[i])));
  const encloses = (outer: number, inner: number): boolean =>
    sizes[inner] < sizes[outer] &&
    bounds[outer].min.every(
      (low, axis) => low - bounds[inner].min[axis] <= SEAM_WIDTH * sizes[outer],
    ) &&
    bounds[outer].max.every(
      (high, axis) => bounds[inner].max[axis] - high <= SEAM_WIDTH * sizes[outer],
    );
  const around: number[][] = shells.map(() => []);
  const near = overlapsAmong(Float64Array.from(bounds.flatMap(({ min, max }) => [...min, ...max])));
  near.forEach((shell, i) => {
    if (encloses(near[i ^ 1], shell)) around[shell].push(near[i ^ 1]);
  });

  const bySize = (p: number, q: number): number => sizes[p] - sizes[q] || p - q;
  const shapes = new ShellShapes(shells);
  try {
    for (const inner of [...shells.keys()].sort(bySize).reverse()) {
      const outer = around[inner].sort(bySize).find((other) => shapes.holds(other, inner));
      if (outer === undefined) continue;
      isCavity[inner] = !isCavity[outer] && compareFacing(shells[inner], shells[outer]) <= 0;
    }
    return isCavity;
  } finally {
    shapes.dispose();
  }
}

/** 1 if they surely face the same way, -1 if surely not, and otherwise 0. */
function compareFacing(a: Shell, b: Shell): number {
  const areSure = Math.min(Math.abs(a.facing), Math.abs(b.facing)) > SURE_FACING;
  return areSure ? Math.sign(a.facing * b.facing) : 0;
}

/** Shapes for the shells that are asked about. */
class ShellShapes {
  private readonly made = new Map<string, Shape>();

  constructor(private readonly shells: Shell[]) {}

  /** Shells that meet are taken for bodies that overlap, unless their winding says otherwise. */
  holds(outer: number, inner: number): boolean {
    const { shells } = this;
    if (!intersects(this.shapeOf(outer, false), null, this.shapeOf(inner, false), null)) {
      return containsPoint(
        this.shapeOf(outer, true),
        null,
        vertexAt(shells[inner].own.positions, 0),
      );
    }
    if (compareFacing(shells[outer], shells[inner]) >= 0) return false;
    try {
      const { relation } = classify(
        this.shapeOf(inner, true),
        null,
        this.shapeOf(outer, true),
        null,
      );
      return relation === 'a-inside-b';
    } catch (error) {
      // Too close to call, it stays a body: that can add a clash, but not hide one.
      if (hasCode(error, 'LIMIT_EXCEEDED')) return false;
      throw error;
    }
  }

  dispose(): void {
    for (const shape of this.made.values()) shape.dispose();
  }

  private shapeOf(shell: number, solid: boolean): Shape {
    const key = `${shell} ${solid}`;
    const shape = this.made.get(key) ?? triangleMesh({ ...this.shells[shell].own, solid });
    this.made.set(key, shape);
    return shape;
  }
}
