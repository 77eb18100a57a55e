// What a robot's checks compare: its own shapes and a world's, each with a bound.
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import { shapeBound } from '../midphase/bounds';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { halfSpaceNormal } from '../shapes/primitive/half-space';
import { Trait } from '../shapes/shape';
import { Bound } from './bound';

/** A box along a shape's own axes, grown by a ball, that holds it. This extends its centre. */
@unmanaged
export class Extent extends Vec3 {
  private halfX: f64;
  private halfY: f64;
  private halfZ: f64;
  /** Infinity for a shape that nothing holds. */
  rounding: f64;

  get halves(): Vec3 {
    return structAt<Vec3, Extent>(this, offsetof<Extent>('halfX'));
  }
}

const meshBox = Static.of<Convex>();
const cube = Static.of<Affine>();

/** A readied shape in the world. */
@unmanaged
export class Solid extends PosedShape {
  /** A part's link, or an obstacle's slot with its bits inverted. */
  id: i32;
  /** If so, the bound's centre is on its plane, and the bound's y is its normal. */
  isHalfSpace: bool;
  private bound0: v128;
  private bound1: v128;
  private bound2: v128;
  private bound3: v128;
  private bound4: v128;
  private bound5: v128;
  private bound6: v128;
  private bound7: v128;

  get bound(): Bound {
    return structAt<Bound, Solid>(this, offsetof<Solid>('bound0'));
  }

  /** Call it once the shape and the pose are set. A mesh has a tighter box of its own. */
  fitBound(extent: Extent): void {
    const bound = this.bound;
    this.isHalfSpace = this.shape.is(Trait.Unbounded);
    if (this.isMesh) {
      shapeBound(meshBox, this);
      return bound.enclose(meshBox, meshBox.rounding, meshBox);
    }
    for (let axis = 0; axis < 3; axis++) {
      cube.column(axis).scale(this.column(axis), extent.halves.get(axis));
    }
    this.mapPoint(cube.translation, extent);
    bound.enclose(cube, this.isHalfSpace ? 0 : extent.rounding * this.stretch(), this);
    if (this.isHalfSpace) halfSpaceNormal(bound.column(1), this);
  }
}
