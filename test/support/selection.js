// Selection by brute force, and by other methods than the library's.
import { Matrix4, OrthographicCamera, PerspectiveCamera, Triangle, Vector3 } from 'three';

/** Somewhere within `reach` of the origin, and looking roughly at it. */
export function randomCamera(random, { reach = 3, isOrthographic = false } = {}) {
  const [near, far] = [random.between(0.05, 1), random.between(3, 7)];
  const camera = isOrthographic
    ? new OrthographicCamera(-2, 2, 1.5, -1.5, near, far)
    : new PerspectiveCamera(random.between(40, 100), 1.4, near, far);
  camera.position.fromArray(random.point(reach));
  camera.lookAt(...random.point(0.5));
  camera.updateMatrixWorld();
  return camera;
}

/** Concave, and crossing itself if `isTangled`. */
export function randomPolygon(random, { count = 9, isTangled = false } = {}) {
  const [x, y] = random.point(0.3);
  return Array.from({ length: count }, (_, i) => {
    const angle = ((isTangled ? 4 : 2) * Math.PI * i) / count;
    const radius = random.between(0.15, 0.9);
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });
}

export const viewProjectionOf = (camera) =>
  new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);

function clip(polygon, heightOf) {
  return polygon.flatMap((p, i) => {
    const q = polygon[(i + 1) % polygon.length];
    const [s, t] = [heightOf(p), heightOf(q)];
    const cut = s * t < 0 ? [p.map((value, k) => value + ((q[k] - value) * s) / (s - t))] : [];
    return s >= 0 ? [p, ...cut] : cut;
  });
}

const sidesOf = (polygon) => polygon.map((p, i) => [p, polygon[(i + 1) % polygon.length]]);
const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
const cross = ([a, b], [c, d]) =>
  turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
const holds = (sides, point) =>
  sides.filter(
    ([p, q]) => p[1] > point[1] !== q[1] > point[1] && turn(p, q, point) > 0 === q[1] > p[1],
  ).length %
    2 ===
  1;

function lassoTest({ camera, polygon }, contained) {
  const m = viewProjectionOf(camera).elements;
  const outline = sidesOf(polygon);
  const limits = [([, , z, w]) => w + z, ([, , z, w]) => w - z];
  return (triangle) => {
    const whole = triangle.map(([x, y, z]) =>
      [0, 1, 2, 3].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]),
    );
    if (contained && !limits.every((limit) => whole.every((p) => limit(p) >= 0))) return false;
    const seen = limits.reduce(clip, whole).map(([x, y, , w]) => [x / w, y / w]);
    if (seen.length === 0) return false;
    const sides = sidesOf(seen);
    const meetsOutline =
      holds(sides, polygon[0]) || sides.some((side) => outline.some((edge) => cross(side, edge)));
    return meetsOutline ? !contained : holds(outline, seen[0]);
  };
}

function ballTest({ center, radius }, contained) {
  const isNear = (point) => point.distanceTo(center) <= radius;
  return (triangle) => {
    const corners = triangle.map((corner) => new Vector3(...corner));
    if (contained) return corners.every(isNear);
    return isNear(new Triangle(...corners).closestPointToPoint(center, new Vector3()));
  };
}

function planesTest({ planes, min, max }, contained) {
  const limits = planes
    ? planes.map((plane) => (p) => plane.distanceToPoint(new Vector3(...p)))
    : [...'xyz'].flatMap((axis, i) => [(p) => p[i] - min[axis], (p) => max[axis] - p[i]]);
  return (triangle) =>
    contained
      ? limits.every((limit) => triangle.every((p) => limit(p) >= 0))
      : limits.reduce(clip, triangle).length > 0;
}

/** Of triangles as three [x, y, z], in a region of three's objects. A lasso's points are [x, y]. */
export function bruteForceSelection(triangles, region, contained) {
  const testOf = region.camera ? lassoTest : region.center ? ballTest : planesTest;
  const takes = testOf(region, contained);
  return triangles.flatMap((triangle, i) => (takes(triangle) ? [i] : []));
}
