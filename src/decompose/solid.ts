import { analyseMesh } from '../geometry/mesh-data.js';
import { weld } from '../geometry/weld.js';
import type { Work } from '../math/pacing.js';
import { distance, midpoint } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { containsPoint } from '../query/contains-point.js';
import { distance as measureDistance } from '../query/distance.js';
import { intersects } from '../query/intersects.js';
import { sphere } from '../shapes/primitives.js';
import type { Shape } from '../shapes/shape.js';
import { triangleMesh } from '../shapes/triangle-mesh.js';
import { traceMembrane } from './membrane.js';
import type { Surface } from './plane.js';
import { HOLE_ACCURACY, MEMBRANE_SPACING } from './tolerances.js';
import type { WorkingFrame } from './working-frame.js';

/** Answers questions about a solid, in the working frame. */
export class Solid {
  private constructor(
    /** Its whole boundary: its triangles, and others that span its holes. */
    readonly surface: Surface,
    readonly isLeaky: boolean,
    private readonly body: Shape,
    private readonly skin: Shape,
    private readonly dot: Shape,
  ) {}

  /** The shapes that it makes are added to `owned`, for the caller to dispose of. */
  static *of(
    frame: WorkingFrame,
    indices: Uint32Array,
    fillsInverted: boolean,
    owned: Shape[],
  ): Work<Solid> {
    const own = <Made extends Shape>(shape: Made): Made => {
      owned.push(shape);
      return shape;
    };
    const mesh = analyseMesh(frame.positions, indices, true);
    yield;
    const surface = { positions: mesh.positions, indices: mesh.indices };
    // Without `solid: true` an inward-facing shell stays empty, as it is in the caller's mesh.
    const plain = fillsInverted ? null : own(triangleMesh(surface));
    const body = plain?.solid ? plain : own(triangleMesh({ ...surface, solid: true }));
    const dot = own(sphere({ radius: 0 }));
    yield;
    if (!mesh.leaky) return new Solid(surface, false, body, body, dot);

    const skinOf = (triangles: Surface): Shape => own(triangleMesh({ ...triangles, solid: false }));
    const open = new Solid(surface, true, body, skinOf(surface), dot);
    const spacing = (MEMBRANE_SPACING * frame.diagonal) / frame.unit;
    const membrane = yield* traceMembrane(mesh.positions, mesh.boundary, spacing, {
      holds: (point) => open.holds(point),
      findMembrane(inside, outside) {
        const exit = open.findExit(inside, outside);
        return open.isNearSkin(exit, HOLE_ACCURACY) ? null : exit;
      },
    });
    const closed = withTriangles(surface, membrane);
    return new Solid(closed, true, body, skinOf(closed), dot);
  }

  holds(point: Vec3): boolean {
    return containsPoint(this.body, null, point);
  }

  isNear(point: Vec3, reach: number): boolean {
    return this.isNearSkin(point, reach) || (this.isLeaky && this.holds(point));
  }

  /** How far the point is from the solid, or `least` if that is more. */
  gapAt(point: Vec3, least: number): number {
    if (this.isNear(point, least)) return least;
    return Math.max(
      least,
      measureDistance(this.skin, null, this.dot, { position: point }).distance,
    );
  }

  /** A point just outside the solid, between one that is in it and one that is not. */
  findExit(inside: Vec3, outside: Vec3): Vec3 {
    while (distance(inside, outside) > HOLE_ACCURACY) {
      const middle = midpoint(inside, outside);
      if (this.holds(middle)) inside = middle;
      else outside = middle;
    }
    return outside;
  }

  private isNearSkin(position: Vec3, margin: number): boolean {
    return intersects(this.skin, null, this.dot, { position }, { margin });
  }
}

function withTriangles(surface: Surface, corners: number[]): Surface {
  const added = weld(Float64Array.from(corners));
  const first = surface.positions.length / 3;
  return {
    positions: Array.from(surface.positions).concat(Array.from(added.positions)),
    indices: Array.from(surface.indices).concat(
      Array.from(added.remap, (vertex) => first + vertex),
    ),
  };
}
