// How deep two shapes overlap: the furthest that a point of either gets inside the other.
import { lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { findClosestPoint } from '../closest-point/closest-point';
import { shapeHolds } from '../contains-point/contains-point';
import { Sample, sampleField, setField } from './field';
import { sampleOffsets, searchVolume } from './interior-search';
import { boundWhole, CHILD_CURSOR_BYTES, ChildCursor, EVERYWHERE, isSurface } from './parts';
import { Search, Side } from './search';
import { searchSurface } from './surface-search';
import { Projection } from '../closest-point/projection';

/** Bits for what a caller has proved: that no point of one is deeper in the other than the tolerance. */
export enum Shallow {
  Neither = 0,
  AInB = 1,
  BInA = 2,
}

const fields = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const domains = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const closest = Static.of<Projection>();
const domainBound = Static.of<Convex>();
const fieldBound = Static.of<Convex>();
const sample = Static.of<Sample>();
const point = Static.of<Vec3>();
const beside = Static.of<Vec3>();

/** Searches the children of a domain that are near a set. */
function searchField(search: Search, domain: PosedShape, field: PosedShape, near: Convex): void {
  setField(search, field);
  domains.start(domain, near);
  while (!search.isOver && search.slabs.width > 2 * search.threshold && domains.next()) {
    if (search.slabs.depthOfShape(domains) <= search.threshold) continue;
    const isSolid = !isSurface(domains);
    const isSuspect = isSolid && !field.isCompound && sampleOffsets(search, domains, field);
    searchSurface(search, domains);
    if (isSolid && (isSuspect || search.isPastTolerance)) searchVolume(search, domains);
  }
}

/** Offers the domain's point that is nearest `centre`, if it is well within the field. */
function sampleNearest(search: Search, domain: PosedShape, field: PosedShape, centre: Vec3): void {
  const nearest = findClosestPoint(domain, centre, closest);
  point.copy(nearest.inside ? centre : nearest.point);
  for (let face = 0; face < 6; face++) {
    beside.normalise(field.column(face >> 1));
    beside.addScaled(point, beside, face & 1 ? -search.tolerance : search.tolerance);
    if (!shapeHolds(field, beside)) return;
  }
  setField(search, field);
  search.offer(point, sampleField(search, point, sample));
}

/** Offers `search` the point of the domain that is deepest in the field. */
function findDeepest(search: Search, domain: PosedShape, field: PosedShape): void {
  const near = boundWhole(domainBound, domain) ? domainBound : EVERYWHERE;
  const isUnion = field.isCompound && !field.compound.nodes.at(0).isChild;
  // The middle of a union is likely to be deep, which spares a search of its small parts.
  const hasParts = isUnion || (field.isMesh && field.mesh.solid && field.mesh.shellCount > 1);
  if (hasParts && boundWhole(fieldBound, field))
    sampleNearest(search, domain, field, fieldBound.anchor);
  // No point is deeper in a child than in the union, and a child is the quicker to search.
  for (fields.start(field, near); !search.isOver && fields.next();) {
    if (isSurface(fields)) continue;
    shapeBound(fieldBound, fields);
    // A domain in the seam of two children is deep in neither.
    if (isUnion && !search.isPastTolerance) sampleNearest(search, domain, field, fieldBound.anchor);
    searchField(search, domain, fields, fieldBound);
  }
  if (!isUnion || !search.isPastTolerance) return;
  setField(search, field);
  search.offer(point.copy(search.point), sampleField(search, point, sample));
  searchField(search, domain, field, boundWhole(fieldBound, field) ? fieldBound : EVERYWHERE);
}

function upperBound(search: Search, domain: PosedShape, field: PosedShape): f64 {
  return lesser(search.slabs.enclose(field).width / 2, search.slabs.depthOfShape(domain));
}

/** A lower bound, which passes the tolerance if the depth does. Unless it is 0, `out` is where. */
export function findDepth(
  search: Search,
  a: PosedShape,
  b: PosedShape,
  tolerance: f64,
  out: Vec3,
  shallow: i32 = Shallow.Neither,
): f64 {
  const mostInB = upperBound(search, a, b);
  const mostInA = upperBound(search, b, a);
  let depth: f64 = 0;
  // The likelier way goes first, and prunes the other. In a tie each starts from scratch, so that
  // swapping A and B never changes the depth.
  for (let turn = 0; turn < 2; turn++) {
    search.start(Side.Inside, tolerance);
    if (mostInA != mostInB) search.offer(out, depth);
    const isInB = mostInB >= mostInA == (turn == 0);
    if (shallow & (isInB ? Shallow.AInB : Shallow.BInA)) continue;
    findDeepest(search, isInB ? a : b, isInB ? b : a);
    if (search.best <= depth) continue;
    depth = search.best;
    out.copy(search.point);
  }
  return depth;
}
