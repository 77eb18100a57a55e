// Searches a sphere, capsule, cylinder or cone, as flat facets inside it that are split on demand.
import { greater, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs } from '../../memory/pointers';
import { grow } from '../../midphase/bounds';
import { Convex } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, Trait } from '../../shapes/shape';
import { priorityOf, searchCell } from './branching';
import { Cell, CELL_BYTES } from './cell';
import { LEEWAY, Search } from './search';

/** Each split quarters one of two sags, so this many reach rounding. */
const MOST_SPLITS = 64;

/** The part of the surface between two angles about y, and two points of its outline. */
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
const outline = changetype<Cell>(memory.data(CELL_BYTES, 16));
const hull = Static.of<Hull>();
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

function flatten(out: Cell, f: Facet): Cell {
  const corners = out.setPolygon(4);
  posed.mapPoint(corners.at(0), local.set(f.fromX * f.lowRadius, f.lowY, f.fromZ * f.lowRadius));
  posed.mapPoint(corners.at(1), local.set(f.toX * f.lowRadius, f.lowY, f.toZ * f.lowRadius));
  posed.mapPoint(corners.at(2), local.set(f.toX * f.highRadius, f.highY, f.toZ * f.highRadius));
  posed.mapPoint(corners.at(3), local.set(f.fromX * f.highRadius, f.highY, f.fromZ * f.highRadius));
  return out;
}

function priorityOfFacet(search: Search, f: Facet): f64 {
  const priority = priorityOf(search, grow(flatten(outline, f).toConvex(bound, hull), worldSag(f)));
  // The middle of a facet is in the shape, so it may settle the search at once.
  search.offer(bound.anchor, priority);
  return priority;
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

function searchFacet(search: Search, f: Facet, splits: i32): void {
  if (worldSag(f) <= LEEWAY * search.threshold || splits == MOST_SPLITS) {
    return searchCell(search, flatten(outline, f));
  }
  const first = facets.at(2 * splits + 1);
  const second = facets.at(2 * splits + 2);
  split(f, first, second);
  const firstPriority = priorityOfFacet(search, first);
  const secondPriority = priorityOfFacet(search, second);
  for (let turn = 0; turn < 2 && !search.isOver; turn++) {
    const isFirst = firstPriority >= secondPriority == (turn == 0);
    if ((isFirst ? firstPriority : secondPriority) == -Infinity) return;
    searchFacet(search, isFirst ? first : second, splits + 1);
  }
}

/** Turns one stretch of the outline about y, a quarter at a time. */
function searchBand(search: Search, lowRadius: f64, lowY: f64, highRadius: f64, highY: f64): void {
  const f = facets.at(0);
  f.lowRadius = lowRadius;
  f.lowY = lowY;
  f.highRadius = highRadius;
  f.highY = highY;
  f.toX = 1;
  f.toZ = 0;
  for (let quarter = 0; quarter < 4 && !search.isOver; quarter++) {
    f.fromX = f.toX;
    f.fromZ = f.toZ;
    f.toX = -f.fromZ;
    f.toZ = f.fromX;
    if (priorityOfFacet(search, f) != -Infinity) searchFacet(search, f, 0);
  }
}

export function searchRevolution(search: Search, domain: PosedShape): void {
  posed.place(domain.shape, domain);
  const isPointed = domain.shape.is(Trait.Pointed);
  const radius = changetype<Primitive>(domain.shape).halfX;
  const half = changetype<Primitive>(domain.shape).halfY;
  const isRound = domain.shape.is(Trait.Rounded);
  arcRadius = 0;
  if (half > 0) searchBand(search, radius, -half, isPointed ? 0 : radius, half);
  arcRadius = isRound ? radius : 0;
  arcCentreY = -half;
  searchBand(search, 0, -half - arcRadius, radius, -half);
  arcCentreY = half;
  if (!isPointed) searchBand(search, radius, half, 0, half + arcRadius);
}
