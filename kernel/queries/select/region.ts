// What a selection looks for: the points on the inner side of some planes, and in a ball or a lasso.
import { Vec3 } from '../../math/vec3';
import { Structs, structsAfter } from '../../memory/pointers';
import { Lasso } from './lasso';

/** A search keeps a bit for each test that is still open: one for each plane, and then `FORM_BIT`. */
export const MOST_PLANES = 30;
export const FORM_BIT = 1 << MOST_PLANES;

/** In place of those bits, for what lies wholly outside. What lies wholly inside has none. */
export const OUTSIDE = -1;

export enum Form {
  None,
  Ball,
  Lasso,
}

/** An affine function of a point. It extends its gradient. */
@unmanaged
export class Linear extends Vec3 {
  constant: f64;

  at(point: Vec3): f64 {
    return this.dot(point) + this.constant;
  }
}

/** In world space. Its rows follow it, and then its planes. */
@unmanaged
export class Region {
  radius: f64;
  form: Form;
  planeCount: i32;
  lasso: Lasso;
  /** Whether a triangle must lie wholly inside, and not just touch. */
  wantsContained: i32;

  /** For a ball, the offset from its centre. For a lasso, x, y and w of clip space. */
  get rows(): Structs<Linear> {
    return structsAfter<Linear, Region>(this);
  }

  /** None is negative inside. A lasso has its near and far planes here, between which w > 0. */
  get planes(): Structs<Linear> {
    return this.rows.from(3);
  }

  get allTests(): i32 {
    return ((1 << this.planeCount) - 1) | (this.form == Form.None ? 0 : FORM_BIT);
  }

  mapPoint(out: Vec3, point: Vec3): Vec3 {
    const rows = this.rows;
    return out.set(rows.at(0).at(point), rows.at(1).at(point), rows.at(2).at(point));
  }
}
