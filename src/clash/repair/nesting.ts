import { usedBounds } from '../../geometry/bounds.js';
import { containsPoint } from '../../query/contains-point.js';
import { intersects } from '../../query/intersects.js';
import type { Shape } from '../../shapes/shape.js';
import { triangleMesh } from '../../shapes/triangle-mesh.js';
import { overlapsAmong } from '../overlaps.js';
import type { Shell } from './shells.js';
import { vertexAt } from './triangles.js';

/** A shell surely faces one way when three quarters of its area does. */
const SURE_FACING = 1 / 2;

/**
 * Tells which shells bound cavities. One that lies within another is a cavity, unless both surely
 * face the same way: then it is a body sunk in another. What lies in a cavity is a body again.
 */
export function findCavities(shells: Shell[]): boolean[] {
  const isCavity = shells.map(() => false);
  if (shells.length < 2 || shells.every((shell) => faceAlike(shell, shells[0]))) return isCavity;

  const bounds = shells.map(({ own }) => usedBounds(own.positions, own.indices));
  const sizes = bounds.map(({ min, max }) => Math.hypot(...max.map((high, i) => high - min[i])));
  const encloses = (outer: number, inner: number): boolean =>
    sizes[inner] < sizes[outer] &&
    bounds[outer].min.every((low, axis) => low <= bounds[inner].min[axis]) &&
    bounds[outer].max.every((high, axis) => high >= bounds[inner].max[axis]);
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
      isCavity[inner] = !isCavity[outer] && !faceAlike(shells[inner], shells[outer]);
    }
    return isCavity;
  } finally {
    shapes.dispose();
  }
}

function faceAlike(a: Shell, b: Shell): boolean {
  return Math.min(a.facing, b.facing) > SURE_FACING || Math.max(a.facing, b.facing) < -SURE_FACING;
}

/** Shapes for the shells that are asked about. */
class ShellShapes {
  private readonly made = new Map<string, Shape>();

  constructor(private readonly shells: Shell[]) {}

  /** Shells that meet are bodies that overlap or touch: a cavity has a wall all round it. */
  holds(outer: number, inner: number): boolean {
    const point = vertexAt(this.shells[inner].own.positions, 0);
    if (!containsPoint(this.shapeOf(outer, true), null, point)) return false;
    return !intersects(this.shapeOf(outer, false), null, this.shapeOf(inner, false), null);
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
