// Whether a surface passes through a wall of a solid that is too thin to be deep in. A surface may
// also get from one side of a solid to the other by going round it, as a floor goes round a pillar.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { nearestOnMesh, nearestTriangle } from '../../midphase/nearest-triangle';
import { childHolds } from '../contains-point/contains-point';
import { PosedShape } from '../../shapes/posed-shape';
import { summit } from './summit';
import { wallsBetween } from './surface-walk';

/** In tolerances: a wall that holds the points one and two such steps in has depth of its own. */
const PROBE_STEP: f64 = 1.25;

/** In tolerances: under 1, so that points clear of the tolerance stay on their sides. */
const SIDESTEP: f64 = 0.9;

/** In tolerances: layers within this span, as in double glazing, count as one wall. */
const LAYERED_WALL: f64 = 16;

const heading = Static.of<Vec3>();
const aside = Static.of<Vec3>();
const start = Static.of<Vec3>();
const end = Static.of<Vec3>();

/** `normal` is the mesh's at a point of its surface, facing either way. */
export function isThickAt(mesh: PosedShape, point: Vec3, normal: Vec3): bool {
  if (!mesh.mesh.solid) return false;
  for (let way = -1; way <= 1; way += 2) {
    const step = <f64>way * PROBE_STEP * summit.tolerance;
    if (!childHolds(mesh, start.addScaled(point, normal, step))) continue;
    if (childHolds(mesh, start.addScaled(point, normal, 2 * step))) return true;
  }
  return false;
}

/** Whether the way between two points is short, and `walked` does not leave it to go round. */
function isDirect(walked: PosedShape, from: Vec3, to: Vec3): bool {
  const tolerance = summit.tolerance;
  const length = from.distanceTo(to);
  if (length > LAYERED_WALL * tolerance) return false;
  for (let along = tolerance; along < length; along += tolerance) {
    nearestTriangle(walked, start.lerp(from, to, along / length), tolerance);
    if (nearestOnMesh.distance > tolerance) return false;
  }
  return true;
}

/** For two points of `walked`, clear of the solid. A wall that a sidestep avoids was only grazed. */
export function wallParts(solid: PosedShape, walked: PosedShape, from: Vec3, to: Vec3): bool {
  heading.normalise(heading.subtract(to, from));
  aside.perpendicularTo(heading);
  aside.scale(aside.normalise(aside), SIDESTEP * summit.tolerance);
  let isAlwaysOdd = true;
  for (let quarter = 0; quarter < 4; quarter++) {
    const walls = wallsBetween(solid, start.add(from, aside), end.add(to, aside));
    if (walls == 0) return false;
    if ((walls & 1) == 0) isAlwaysOdd = false;
    aside.copy(start.cross(heading, aside));
  }
  return isAlwaysOdd || isDirect(walked, from, to);
}
