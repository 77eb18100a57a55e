// Whether two triangles may share a convex patch. A yes is exact; a doubt is a no.
import { FLOAT64_UNDERFLOW, NORMALS_DOT_ROUNDING } from '../../math/bounds';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { side } from '../../predicates/orientation';
import { Mesh } from '../mesh';

const u = Static.of<Vec3>();
const v = Static.of<Vec3>();
const firstNormal = Static.of<Vec3>();
const firstMagnitudes = Static.of<Vec3>();
const secondNormal = Static.of<Vec3>();
const secondMagnitudes = Static.of<Vec3>();

/** In tree units, so that nothing overflows. `magnitudes` sums each component's two products. */
function findNormal(normal: Vec3, magnitudes: Vec3, mesh: Mesh, triangle: i32): void {
  const a = mesh.corner(triangle, 0);
  u.scale(u.subtract(mesh.corner(triangle, 1), a), mesh.perUnit);
  v.scale(v.subtract(mesh.corner(triangle, 2), a), mesh.perUnit);
  normal.cross(u, v);
  magnitudes.set(
    abs(u.y * v.z) + abs(u.z * v.y),
    abs(u.z * v.x) + abs(u.x * v.z),
    abs(u.x * v.y) + abs(u.y * v.x),
  );
}

/** Never true of a zero-area triangle, whose normal is zero. */
function surelyFaceSameWay(mesh: Mesh, first: i32, second: i32): bool {
  findNormal(firstNormal, firstMagnitudes, mesh, first);
  findNormal(secondNormal, secondMagnitudes, mesh, second);
  const error = NORMALS_DOT_ROUNDING * firstMagnitudes.dot(secondMagnitudes) + FLOAT64_UNDERFLOW;
  return firstNormal.dot(secondNormal) > error;
}

function seesFrontOf(mesh: Mesh, viewer: i32, triangle: i32): bool {
  const a = mesh.corner(triangle, 0);
  const b = mesh.corner(triangle, 1);
  const c = mesh.corner(triangle, 2);
  for (let corner = 0; corner < 3; corner++) {
    if (side(a, b, c, mesh.corner(viewer, corner)) > 0) return true;
  }
  return false;
}

/** The third rule needs no test: with no corner in front of a plane, a triangle cannot cross it. */
export function maySharePatch(mesh: Mesh, first: i32, second: i32): bool {
  return (
    !seesFrontOf(mesh, first, second) &&
    !seesFrontOf(mesh, second, first) &&
    surelyFaceSameWay(mesh, first, second)
  );
}
