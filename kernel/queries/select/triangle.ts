// Whether a region takes one triangle, in float64 on its world corners.
import { LEAST_SIZE, TOUCHING } from '../../math/tolerances';
import { Triangle } from '../../math/triangle';
import { greater, lesser, next3, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Form, FORM_BIT, MOST_PLANES, Region } from './region';

/** Each plane adds one corner. The rest is for those that rounding could add. */
const MOST_CORNERS = 4 * MOST_PLANES;

/** What is left of the triangle, in barycentric coordinates, and room for the next cut. */
let polygon = changetype<Structs<Vec3>>(memory.data(MOST_CORNERS * <i32>offsetof<Vec3>(), 16));
let spare = changetype<Structs<Vec3>>(memory.data(MOST_CORNERS * <i32>offsetof<Vec3>(), 16));

const heights = Static.of<Vec3>();
const mapped = Static.of<Triangle>();
const onScreen = Static.of<Triangle>();
const edge = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const scratch = Static.of<Vec3>();

/** `tests` has the bits of those that are still open. */
export function takesTriangle(region: Region, triangle: Triangle, tests: i32): bool {
  let cutting = 0;
  let cornersOutside = 0;
  for (let planes = tests & ~FORM_BIT; planes != 0; planes &= planes - 1) {
    measure(region, ctz(planes), triangle);
    const outside = i32(heights.x < 0) | (i32(heights.y < 0) << 1) | (i32(heights.z < 0) << 2);
    if (outside == 0) continue;
    if (outside == 7 || region.wantsContained != 0) return false;
    cutting |= planes & -planes;
    cornersOutside |= outside;
  }
  if ((tests & FORM_BIT) == 0) return cornersOutside != 7 || clip(region, triangle, cutting) > 0;

  for (let i = 0; i < 3; i++) region.mapPoint(mapped.corner(i), triangle.corner(i));
  if (region.form == Form.Ball) return ballTakes(region);
  if (cutting == 0) {
    for (let i = 0; i < 3; i++) divideByW(onScreen.corner(i), mapped.corner(i));
    return region.wantsContained != 0
      ? region.lasso.contains(onScreen)
      : region.lasso.touches(onScreen);
  }
  const count = clip(region, triangle, cutting);
  for (let last = 2; last < count; last++) {
    project(onScreen.a, polygon.at(0));
    project(onScreen.b, polygon.at(last - 1));
    project(onScreen.c, polygon.at(last));
    if (region.lasso.touches(onScreen)) return true;
  }
  return false;
}

function measure(region: Region, index: i32, triangle: Triangle): void {
  const plane = region.planes.at(index);
  heights.set(plane.at(triangle.a), plane.at(triangle.b), plane.at(triangle.c));
}

/** Sutherland and Hodgman's clipping, into `polygon`. Returns how many corners are left. */
function clip(region: Region, triangle: Triangle, planes: i32): i32 {
  polygon.at(0).set(1, 0, 0);
  polygon.at(1).set(0, 1, 0);
  polygon.at(2).set(0, 0, 1);
  let count = 3;
  for (; planes != 0 && count > 0; planes &= planes - 1) {
    measure(region, ctz(planes), triangle);
    // New corners are rounded, which must not lose a mere touch, or a box with no thickness.
    const slack = TOUCHING * heights.taxicab();
    let kept = 0;
    let from = polygon.at(count - 1);
    for (let i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
      const to = polygon.at(i);
      const before = heights.dot(from) + slack;
      const after = heights.dot(to) + slack;
      if (before < 0 != after < 0) spare.at(kept++).lerp(from, to, before / (before - after));
      if (after >= 0) spare.at(kept++).copy(to);
      from = to;
    }
    const cut = spare;
    spare = polygon;
    polygon = cut;
    count = kept;
  }
  return count;
}

function project(out: Vec3, weights: Vec3): void {
  out.scale(mapped.a, weights.x);
  divideByW(out, out.addScaled(out.addScaled(out, mapped.b, weights.y), mapped.c, weights.z));
}

function divideByW(out: Vec3, point: Vec3): void {
  // Only rounding can bring w to 0, on a triangle that dwarfs the distance to the near plane.
  const w = greater(point.z, LEAST_SIZE * (abs(point.x) + abs(point.y) + LEAST_SIZE));
  out.set(point.x / w, point.y / w, 0);
}

/** `mapped` is about the ball's centre. */
function ballTakes(region: Region): bool {
  const squared = region.radius * region.radius;
  let cornersInside = 0;
  for (let i = 0; i < 3; i++)
    cornersInside += i32(mapped.corner(i).dot(mapped.corner(i)) <= squared);
  if (region.wantsContained != 0) return cornersInside == 3;
  if (cornersInside > 0) return true;

  normal.cross(edge.subtract(mapped.b, mapped.a), scratch.subtract(mapped.c, mapped.a));
  normal.normalise(normal);
  let isOverFace = true;
  for (let i = 0; i < 3; i++) {
    const from = mapped.corner(i);
    edge.subtract(mapped.corner(next3(i)), from);
    const along = -from.dot(edge) / greater(edge.dot(edge), f64.MIN_NORMAL_VALUE);
    scratch.addScaled(from, edge, greater(0, lesser(along, 1)));
    if (scratch.dot(scratch) <= squared) return true;
    // Within rounding of an edge, the edge has answered. So a triangle with no area has no face.
    const rounding = TOUCHING * from.taxicab() * edge.taxicab();
    if (scratch.cross(from, edge).dot(normal) <= rounding) isOverFace = false;
  }
  return isOverFace && abs(normal.dot(mapped.a)) <= region.radius;
}
