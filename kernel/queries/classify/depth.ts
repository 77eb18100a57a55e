// How deep two shapes overlap: the height of either one's highest point inside the other.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { horizon } from '../../midphase/horizon';
import { findClosestPoint } from '../closest-point/closest-point';
import { PosedShape } from '../../shapes/posed-shape';
import { searchCrossing } from './crossing';
import { enclose } from './enclosure';
import { field, placeChild, setField, Side } from './field';
import { climb, searchInterior, trySeed } from './interior-search';
import { summit } from './summit';
import { searchSurface } from './surface-search';

/** Samples spent on bringing a depth nearer the true one, once it has decided the relation. */
const REFINING_SAMPLES = 96;

/** After `findDepth` has returned more than 0. */
export const deepestPoint = Static.of<Vec3>();

const childA = Static.of<PosedShape>();
const childB = Static.of<PosedShape>();
const centre = Static.of<Vec3>();

let depth: f64 = 0;
let crossesSolids: bool = false;
let isNested: bool = false;

function isSurface(child: PosedShape): bool {
  return child.isMesh && !child.mesh.solid;
}

function keep(point: Vec3, height: f64): void {
  if (!(height > depth)) return;
  depth = height;
  deepestPoint.copy(point);
}

function searchInside(probe: PosedShape, solid: PosedShape): void {
  if (isSurface(solid)) return;
  setField(solid, Side.Inside);
  enclose(field);
  summit.start(REFINING_SAMPLES);
  // Of duplicates no surface is deep, and to prove that takes a sample for every triangle.
  if (isNested) searchInterior(probe, field);
  searchSurface(probe);
  if (!isNested && !summit.isPastTolerance) searchInterior(probe, field);
  if (summit.isPastTolerance && !isSurface(probe)) {
    climb(probe, summit.point);
    if (field.isMesh) trySeed(probe, field.mapPoint(centre, field.mesh.centre));
    else trySeed(probe, field.translation);
  }
  keep(summit.point, summit.height);
}

/** Each way is searched from scratch, so that swapping A and B gives the same depth. */
function searchChildren(a: PosedShape, b: PosedShape): void {
  placeChild(childA, a);
  placeChild(childB, b);
  searchInside(childA, childB);
  searchInside(childB, childA);
  const areMeshes = childA.isMesh && childB.isMesh;
  const mayCross = !isNested && (crossesSolids || isSurface(childA) || isSurface(childB));
  if (depth <= summit.tolerance && areMeshes && mayCross) {
    summit.start(0);
    searchCrossing(childA, childB);
    keep(summit.point, summit.height);
  }
  horizon.limit = 0;
  if (summit.samplesLeft < 0) horizon.close();
}

/** Children measure only to their own surfaces, which may be buried in the union. */
function measureInUnion(shape: PosedShape, point: Vec3): void {
  if (!shape.isCompound) return;
  const projection = findClosestPoint(shape, point);
  if (projection.inside && projection.distance != Infinity) keep(point, projection.distance);
}

/**
 * For shapes that share a point. It is a lower bound, which passes the tolerance if the depth does.
 * With `asSheets`, two solid meshes are also as deep as they cross. `nested` is whether one shape
 * lies within the other, and so cannot cross it.
 */
export function findDepth(
  a: PosedShape,
  b: PosedShape,
  shared: Vec3,
  asSheets: bool,
  nested: bool,
): f64 {
  isNested = nested;
  crossesSolids = asSheets;
  depth = horizon.limit = 0;
  deepestPoint.copy(shared);
  forEachChildPair(a, b, searchChildren);
  centre.copy(deepestPoint);
  measureInUnion(a, centre);
  measureInUnion(b, centre);
  return depth;
}
