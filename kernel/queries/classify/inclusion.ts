// Whether all of one shape is within the tolerance of another: a directed Hausdorff distance.
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, Trait } from '../../shapes/shape';
import { Sample, sampleField, setField } from './field';
import { sampleOffsets } from './interior-search';
import { boundWhole, CHILD_CURSOR_BYTES, ChildCursor, EVERYWHERE, isSurface } from './parts';
import { Search, Side } from './search';
import { searchSurface } from './surface-search';

const inner = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const outer = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const bound = Static.of<Convex>();
const sample = Static.of<Sample>();
const point = Static.of<Vec3>();
const other = Static.of<Vec3>();

/** The same shape in almost the same pose, which a search would prove facet by facet. */
function coincide(a: PosedShape, b: PosedShape, tolerance: f64): bool {
  if (a.shape.is(Trait.Unbounded)) return false;
  const size = changetype<Primitive>(a.shape);
  const areEqual = a.isConvex && b.isConvex && size.equals(changetype<Primitive>(b.shape));
  if (!areEqual && a.shape != b.shape) return false;
  const reach = a.isMesh ? a.mesh.radius : size.halfX + size.halfY + size.halfZ;
  if (a.isMesh) point.copy(a.mesh.centre);
  else point.set(0, 0, 0);
  let drift = b.mapPoint(other, point).distanceTo(a.mapPoint(point, point));
  for (let axis = 0; axis < 3; axis++) drift += reach * a.column(axis).distanceTo(b.column(axis));
  return drift <= tolerance;
}

/** Two meshes of the same triangles, whose corners are each near their fellow's. */
function areCopies(a: PosedShape, b: PosedShape, tolerance: f64): bool {
  if (!a.isMesh || !b.isMesh || a.mesh.triangleCount != b.mesh.triangleCount) return false;
  const first = a.mesh;
  const second = b.mesh;
  if (first.solid != second.solid || first.fillsInverted != second.fillsInverted) return false;
  if (first.leaky || second.leaky) return false;
  for (let triangle = 0; triangle < first.triangleCount; triangle++) {
    if (first.weightOf(triangle) != second.weightOf(triangle)) return false;
    for (let i = 0; i < 3; i++) {
      if (first.corners.get(3 * triangle + i) != second.corners.get(3 * triangle + i)) return false;
      a.mapPoint(point, first.corner(triangle, i));
      if (b.mapPoint(other, second.corner(triangle, i)).distanceTo(point) > tolerance) return false;
    }
  }
  return true;
}

function hasTwin(search: Search, child: PosedShape): bool {
  for (outer.start(search.field, shapeBound(bound, child), search.tolerance); outer.next();) {
    if (coincide(child, outer, search.tolerance)) return true;
    if (areCopies(child, outer, search.tolerance)) return true;
  }
  return false;
}

/** Whether a child is so far inside the field's union that its surface needs no search. */
function isWellWithin(search: Search, child: PosedShape): bool {
  if (isSurface(search.field) || shapeBound(bound, child).isHalfSpace) return false;
  if (child.isMesh) {
    child.mapPoint(bound.anchor, child.mesh.centre);
    bound.reach = child.stretch() * child.mesh.radius;
  }
  const field = search.field;
  if (!field.isCompound && (!field.isMesh || (child.isMesh && field.mesh.shellCount == 1)))
    return false;
  search.side = Side.Inside;
  setField(search, field);
  const depth = sampleField(search, bound.anchor, sample);
  search.side = Side.Outside;
  setField(search, field);
  return depth > search.tolerance && depth + search.tolerance >= bound.reach;
}

export function liesWithin(search: Search, a: PosedShape, b: PosedShape, tolerance: f64): bool {
  search.start(Side.Outside, tolerance);
  setField(search, b);
  // Most shapes are not inside the other, and any one point of theirs is likely to show it.
  for (inner.start(a); !search.isOver && inner.next();) {
    if (inner.isMesh) inner.mapPoint(point, inner.mesh.corner(0, 0));
    else point.copy(inner.translation);
    search.offer(point, sampleField(search, point, sample));
  }
  let mayHoldCavity = false;
  for (inner.start(a); !search.isOver && inner.next();) {
    if (hasTwin(search, inner)) continue;
    mayHoldCavity = mayHoldCavity || !isSurface(inner);
    if (!isWellWithin(search, inner)) searchSurface(search, inner);
  }
  const near = boundWhole(bound, a) ? bound : EVERYWHERE;
  for (outer.start(b, near, 4 * tolerance); mayHoldCavity && !search.isOver && outer.next();) {
    sampleOffsets(search, a, outer);
  }
  return !search.isPastTolerance;
}
