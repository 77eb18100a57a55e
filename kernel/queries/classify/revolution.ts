// Searches a sphere, capsule, cylinder or cone, as flat facets inside it that are split on demand.
import { Convex } from '../../shapes/convex';
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs } from '../../memory/pointers';
import { grow } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, ShapeKind } from '../../shapes/shape';
import { Patch, PATCH_BYTES } from './patch';
import { addPatch, promiseOf, searchPatches } from './patch-search';
import { LEEWAY, summit } from './summit';

/** Each split quarters one of two sags, so this many reach rounding. */
const MOST_SPLITS = 64;

/** The part of the surface between two bearings about y, and two points of its outline. */
@unmanaged
class Facet {
  fromX: f64;
  fromZ: f64;
  toX: f64;
  toZ: f64;
  lowRadius: f64;
  lowY: f64;
  highRadius: f64;
  highY: f64;
}

/** Two for each split, after the first. */
const facets = changetype<Structs<Facet>>(
  memory.data((2 * MOST_SPLITS + 3) * <i32>offsetof<Facet>(), 16),
);
const outline = changetype<Patch>(memory.data(PATCH_BYTES, 16));
const bound = Static.of<Convex>();
const local = Static.of<Vec3>();
const posed = Static.of<PosedShape>();

/** Of the outline's present stretch: 0 when it is straight. */
let arcRadius: f64 = 0;
let arcCentreY: f64 = 0;

/** How far an arc of at most a half turn strays from its chord. */
function sagOf(radius: f64, chordX: f64, chordY: f64): f64 {
  const squared = (chordX * chordX + chordY * chordY) / 4;
  return radius == 0 ? 0 : squared / (radius + sqrt(greater(radius * radius - squared, 0)));
}

function sagAround(f: Facet): f64 {
  return greater(f.lowRadius, f.highRadius) * sagOf(1, f.toX - f.fromX, f.toZ - f.fromZ);
}

function sagAlong(f: Facet): f64 {
  return sagOf(arcRadius, f.highRadius - f.lowRadius, f.highY - f.lowY);
}

function worldSag(f: Facet): f64 {
  return posed.stretch() * (sagAround(f) + sagAlong(f));
}

function flatten(out: Patch, f: Facet): Patch {
  posed.mapPoint(out.grow(), local.set(f.fromX * f.lowRadius, f.lowY, f.fromZ * f.lowRadius));
  posed.mapPoint(out.grow(), local.set(f.toX * f.lowRadius, f.lowY, f.toZ * f.lowRadius));
  posed.mapPoint(out.grow(), local.set(f.toX * f.highRadius, f.highY, f.toZ * f.highRadius));
  posed.mapPoint(out.grow(), local.set(f.fromX * f.highRadius, f.highY, f.fromZ * f.highRadius));
  return out;
}

function promiseOfFacet(f: Facet): f64 {
  const promise = promiseOf(grow(flatten(outline.clear(), f).toConvex(bound), worldSag(f)));
  // The middle of a facet is in the shape, so it may settle the search at once.
  summit.offer(bound.anchor, promise);
  return promise;
}

function split(f: Facet, first: Facet, second: Facet): void {
  memory.copy(addressOf(first), addressOf(f), offsetof<Facet>());
  memory.copy(addressOf(second), addressOf(f), offsetof<Facet>());
  if (sagAround(f) >= sagAlong(f)) {
    local.normalise(local.set(f.fromX + f.toX, 0, f.fromZ + f.toZ));
    first.toX = second.fromX = local.x;
    first.toZ = second.fromZ = local.z;
  } else {
    local.normalise(local.set(f.lowRadius + f.highRadius, f.lowY + f.highY - 2 * arcCentreY, 0));
    first.highRadius = second.lowRadius = local.x * arcRadius;
    first.highY = second.lowY = local.y * arcRadius + arcCentreY;
  }
}

function searchFacet(f: Facet, splits: i32): void {
  if (worldSag(f) <= LEEWAY * summit.bar || splits == MOST_SPLITS) {
    flatten(addPatch(), f);
    return searchPatches();
  }
  const first = facets.at(2 * splits + 1);
  const second = facets.at(2 * splits + 2);
  split(f, first, second);
  const firstPromise = promiseOfFacet(first);
  const secondPromise = promiseOfFacet(second);
  for (let turn = 0; turn < 2 && !summit.isOver; turn++) {
    const isFirst = firstPromise >= secondPromise == (turn == 0);
    if ((isFirst ? firstPromise : secondPromise) == -Infinity) return;
    searchFacet(isFirst ? first : second, splits + 1);
  }
}

/** Turns one stretch of the outline about y, a quarter at a time. */
function searchBand(lowRadius: f64, lowY: f64, highRadius: f64, highY: f64): void {
  const f = facets.at(0);
  f.lowRadius = lowRadius;
  f.lowY = lowY;
  f.highRadius = highRadius;
  f.highY = highY;
  f.toX = 1;
  f.toZ = 0;
  for (let quarter = 0; quarter < 4 && !summit.isOver; quarter++) {
    f.fromX = f.toX;
    f.fromZ = f.toZ;
    f.toX = -f.fromZ;
    f.toZ = f.fromX;
    if (promiseOfFacet(f) != -Infinity) searchFacet(f, 0);
  }
}

export function searchRevolution(probe: PosedShape): void {
  posed.place(probe.shape, probe);
  const kind = probe.shape.kind;
  const radius = changetype<Primitive>(probe.shape).halfX;
  const half = changetype<Primitive>(probe.shape).halfY;
  const isRound = kind == ShapeKind.Sphere || kind == ShapeKind.Capsule;
  arcRadius = 0;
  if (half > 0) searchBand(radius, -half, kind == ShapeKind.Cone ? 0 : radius, half);
  arcRadius = isRound ? radius : 0;
  arcCentreY = -half;
  searchBand(0, -half - arcRadius, radius, -half);
  arcCentreY = half;
  if (kind != ShapeKind.Cone) searchBand(radius, half, 0, half + arcRadius);
}
