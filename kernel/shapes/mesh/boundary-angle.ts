// What an open mesh's boundary adds to a ray's crossings. Joining every boundary edge to a far
// point behind the ray closes the mesh, so the generalised winding number is the count of
// crossings, less the solid angle of that cone.
import { PosedMesh } from '../../bvh/posed-mesh';
import { SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { side } from '../../predicates/orientation';
import { SURE_TRIPLE_PRODUCT } from '../../math/bounds';

const from = Static.of<Vec3>();
const to = Static.of<Vec3>();
const towardFrom = Static.of<Vec3>();
const towardTo = Static.of<Vec3>();
const normal = Static.of<Vec3>();

function aimAt(out: Vec3, origin: Vec3, target: Vec3): Vec3 {
  const length = out.subtract(target, origin).length();
  if (length > SMALLEST_LENGTH) return out.scale(out, 1 / length);
  // Scaled first, so that the squares cannot underflow.
  const size = out.taxicab();
  if (size == 0) return out;
  out.set(out.x / size, out.y / size, out.z / size);
  return out.scale(out, 1 / out.length());
}

function signOf(value: f64): i32 {
  return <i32>copysign(1.0, value);
}

/**
 * Its own coordinates are the unit vector back along the ray. Half-angles are added by multiplying
 * complex numbers, which needs only one arctangent. One sum may be open at a time.
 */
@unmanaged
export class BoundaryAngle extends Vec3 {
  private posed: PosedMesh;
  private point: Vec3;
  private far: Vec3;
  private lastVertex: i32;
  private wraps: i32;
  private real: f64;
  private imaginary: f64;

  /** The edges' share of the winding number. */
  get turns(): f64 {
    return <f64>this.wraps + Math.atan2(this.imaginary, this.real) / (2 * Math.PI);
  }

  /** For a ray from the point through `far`. Both are kept, not copied. */
  start(posed: PosedMesh, point: Vec3, far: Vec3): void {
    aimAt(this, far, point);
    this.posed = posed;
    this.point = point;
    this.far = far;
    this.lastVertex = -1;
    this.wraps = 0;
    this.real = 1;
    this.imaginary = 0;
  }

  addEdge(start: i32, end: i32): void {
    if (start == this.lastVertex) towardFrom.copy(towardTo);
    else aimAt(towardFrom, this.point, this.posed.worldVertex(from, start));
    aimAt(towardTo, this.point, this.posed.worldVertex(to, (this.lastVertex = end)));
    // Van Oosterom and Strackee's formula for the solid angle of a triangle.
    let sine = normal.cross(towardFrom, towardTo).dot(this);
    const cosine = 1 + towardFrom.dot(towardTo) + towardFrom.dot(this) + towardTo.dot(this);
    // Here the ray grazes the edge, and the angle must jump just when the crossings do.
    if (abs(sine) < SURE_TRIPLE_PRODUCT && cosine < 0) {
      sine = copysign(
        sine,
        <f64>-side(this.point, this.posed.worldVertex(from, start), to, this.far),
      );
    }
    const real = this.real * cosine - this.imaginary * sine;
    const imaginary = this.real * sine + this.imaginary * cosine;
    const size = abs(real) + abs(imaginary);
    if (size == 0) return;
    const way = signOf(sine);
    if (way == signOf(this.imaginary) && way != signOf(imaginary)) this.wraps += way;
    this.real = real / size;
    this.imaginary = imaginary / size;
  }
}

const angle = Static.of<BoundaryAngle>();

/** The boundary's share of the winding number at a point, for a ray from there through `far`. */
export function boundaryTurns(posed: PosedMesh, point: Vec3, far: Vec3): f64 {
  const mesh = posed.mesh;
  if (mesh.boundaryEdgeCount == 0) return 0;
  angle.start(posed, point, far);
  for (let edge = 0; edge < mesh.boundaryEdgeCount; edge++) {
    angle.addEdge(mesh.boundary.get(2 * edge), mesh.boundary.get(2 * edge + 1));
  }
  return angle.turns;
}
