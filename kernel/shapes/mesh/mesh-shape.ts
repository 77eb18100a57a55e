import { Mesh } from '../../bvh/mesh';
import { Shape, ShapeKind } from '../shape';
import { RimTree } from './rim-tree';

let lastStamp: f64 = 0;

/** A mesh as a Shape, whose kind is in its tag. */
@unmanaged
export class MeshShape extends Mesh {
  /** Its convex hull, which the runtime finds when penetration first needs it; until then address 0. */
  hull: Shape;
  /** 1 if it is the same set as that hull. */
  fillsHull: i32;
  /** Whether its holes are searched only within that hull, by which a robot culls its parts anyway. */
  endsAtHull: bool;
  /** Of a leaky solid only. */
  rims: RimTree;
  /** No other mesh has had this number, nor has this one with other vertices. */
  stamp: f64;

  /** Call it whenever the vertices have changed. */
  reset(): void {
    this.tag = ShapeKind.Mesh;
    this.renew();
    this.measure();
    if (this.leaky) this.rims.fit(this);
  }

  /** Outdates what queries have kept of it. */
  renew(): void {
    this.hull = changetype<Shape>(0);
    this.endsAtHull = false;
    this.stamp = ++lastStamp;
  }
}
