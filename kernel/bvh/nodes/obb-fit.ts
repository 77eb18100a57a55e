// Fits an oriented box: the smallest of the mesh's own frame, the principal axes of the surface,
// and a search of turns about the thinnest of those.
import { Affine } from '../../math/affine';
import { diagonalise, turnColumns } from '../../math/eigen';
import { next3, Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { findCovariance } from './covariance';
import { projectLeaves } from './projection';

/** Tangents of the turns tried each way: 30 degrees, then halving. */
const FIRST_TURN: f64 = 0.577;
const TURN_ROUNDS = 3;

/** The columns are the axes. The translation is the centre, along those axes. */
@unmanaged
export class OrientedBox extends Affine {
  private halfU: f64;
  private halfV: f64;
  private halfW: f64;

  get halfExtents(): Vec3 {
    return structAt<Vec3, OrientedBox>(this, offsetof<OrientedBox>('halfU'));
  }

  get centre(): Vec3 {
    return this.translation;
  }

  axis(index: i32): Vec3 {
    return this.column(index);
  }

  /** Proportional to the surface area. */
  get cost(): f64 {
    return this.halfU * this.halfV + this.halfW * (this.halfU + this.halfV);
  }

  assign(other: OrientedBox): void {
    this.copy(other);
    this.halfExtents.copy(other.halfExtents);
  }

  span(axis: i32, leaves: Structs<Leaf>, leafCount: i32): void {
    const interval = projectLeaves(leaves, leafCount, this.axis(axis));
    this.centre.setAxis(axis, <f64>interval.middle);
    this.halfExtents.setAxis(axis, <f64>interval.half);
  }

  spanAll(leaves: Structs<Leaf>, leafCount: i32): void {
    for (let axis = 0; axis < 3; axis++) this.span(axis, leaves, leafCount);
  }
}

const best = Static.of<OrientedBox>();
const trial = Static.of<OrientedBox>();
const start = Static.of<OrientedBox>();
const covariance = Static.of<Affine>();

function thinnestAxis(size: Vec3): i32 {
  if (size.x <= size.y && size.x <= size.z) return 0;
  return size.y <= size.z ? 1 : 2;
}

function searchTurns(about: i32, leaves: Structs<Leaf>, leafCount: i32): void {
  const p = next3(about);
  const q = next3(p);
  for (let round = 0, tangent = FIRST_TURN; round < TURN_ROUNDS; round++, tangent *= 0.45) {
    const cosine = 1 / sqrt(1 + tangent * tangent);
    start.assign(best);
    for (let way = -1; way <= 1; way += 2) {
      trial.assign(start);
      turnColumns(trial, p, q, cosine, <f64>way * tangent * cosine);
      trial.span(p, leaves, leafCount);
      trial.span(q, leaves, leafCount);
      if (trial.cost < best.cost) best.assign(trial);
    }
  }
}

/** In tree space, without padding. It lasts until the next call. */
export function fitOrientedBox(leaves: Structs<Leaf>, leafCount: i32): OrientedBox {
  findCovariance(covariance, leaves, leafCount);
  diagonalise(covariance, best);
  best.spanAll(leaves, leafCount);
  searchTurns(thinnestAxis(best.halfExtents), leaves, leafCount);

  trial.setIdentity();
  trial.spanAll(leaves, leafCount);
  return best.cost < trial.cost ? best : trial;
}
