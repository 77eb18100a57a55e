// A shape's children, and a cursor over them. Each cursor has its own stack, so they may be nested.
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Values } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { leastGap } from '../../narrowphase/separation';
import { MAX_COMPOUND_DEPTH } from '../../shapes/compound/compound';
import {
  belowNear,
  isChild,
  NO_NODE,
  NodeId,
  rootOf,
  storedNode,
} from '../../shapes/compound/node-id';
import { Convex } from '../../shapes/convex';
import { PosedShape, surfaceOf } from '../../shapes/posed-shape';

const bound = Static.of<Convex>();
const root = Static.of<PosedShape>();

/** A hull is searched as the mesh of its surface. */
export function placeChild(out: PosedShape, posed: PosedShape): PosedShape {
  return out.place(surfaceOf(posed.shape), posed);
}

/** Whether a child is a mesh with no inside. */
export function isSurface(child: PosedShape): bool {
  return child.isMesh && !child.mesh.solid;
}

/** A convex set around any shape. False when half-spaces leave a compound none. */
export function boundWhole(out: Convex, posed: PosedShape): bool {
  if (!posed.isCompound) shapeBound(out, posed);
  else if (posed.compound.nodes.at(0).isUnbounded) return false;
  else shapeBound(out, root.placeNode(posed, posed.compound.nodes.at(0)));
  return true;
}

export const EVERYWHERE = changetype<Convex>(0);

export const CHILD_CURSOR_BYTES = <i32>offsetof<ChildCursor>() + 8 * (MAX_COMPOUND_DEPTH + 2);

/** It is itself the present child. A shape that is not a compound is its own only child. */
@unmanaged
export class ChildCursor extends PosedShape {
  private margin: f64;
  private whole: PosedShape;
  private near: Convex;
  private waiting: i32;

  private get nodes(): Values<NodeId> {
    return structAt<Values<NodeId>, ChildCursor>(this, offsetof<ChildCursor>());
  }

  /** Children that are surely further than `margin` from `near` may be left out. */
  start(whole: PosedShape, near: Convex = EVERYWHERE, margin: f64 = 0): void {
    this.whole = whole;
    this.near = near;
    this.margin = margin;
    if (whole.isCompound) this.nodes.set(0, rootOf(whole.compound));
    this.waiting = 1;
  }

  next(): bool {
    if (!this.whole.isCompound) {
      placeChild(this, this.whole);
      return this.waiting-- > 0;
    }
    while (this.waiting > 0) {
      const node = this.nodes.get(--this.waiting);
      this.placeId(this.whole, node, this.near, this.margin);
      const isTested = this.near != EVERYWHERE && !storedNode(node).isUnbounded;
      if (isTested && leastGap(shapeBound(bound, this), this.near, this.margin) == Infinity)
        continue;
      if (isChild(node)) {
        placeChild(this, this);
        return true;
      }
      for (let side = 1; side >= 0; side--) {
        const next = belowNear(this.whole.compound, node, side, this.whole, this.near, this.margin);
        if (next != NO_NODE) this.nodes.set(this.waiting++, next);
      }
    }
    return false;
  }
}

/** The unit normal of a triangle, by its winding. */
export function findNormal(out: Vec3, triangle: Convex): Vec3 {
  return out.normalise(out.cross(triangle.column(0), triangle.column(1)));
}
