// Whether all of one shape is within the tolerance of another.
import { Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, ShapeKind } from '../../shapes/shape';
import { removeEnclosure } from './enclosure';
import { field, heightAt, placeChild, setField, Side } from './field';
import { searchInterior } from './interior-search';
import { summit } from './summit';
import { searchSurface } from './surface-search';

const probe = Static.of<PosedShape>();
const owner = Static.of<PosedShape>();
const point = Static.of<Vec3>();
const other = Static.of<Vec3>();

type Action = () => void;

/** Puts each child below a node in `out`, and acts, until the search is over. */
function forEachChild(whole: PosedShape, index: i32, out: PosedShape, act: Action): void {
  if (summit.isOver) return;
  if (!whole.isCompound) {
    placeChild(out, whole);
    return act();
  }
  const node = whole.compound.nodes.at(index);
  if (node.isChild) {
    placeChild(out, out.placeNode(whole, node));
    return act();
  }
  forEachChild(whole, node.left, out, act);
  forEachChild(whole, node.right, out, act);
}

/** Most shapes are not inside the other, and any one point of theirs is likely to show it. */
function tryOnePoint(): void {
  if (probe.isMesh) probe.mapPoint(point, probe.mesh.corner(0, 0));
  else point.copy(probe.translation);
  summit.offer(point, heightAt(point));
}

/** The same shape in almost the same pose, which a search would prove facet by facet. */
function coincidesWithField(): bool {
  const kind = probe.shape.kind;
  if (kind != field.shape.kind || kind == ShapeKind.HalfSpace) return false;
  if (addressOf(probe.shape) != addressOf(field.shape)) {
    if (probe.isMesh) return false;
    const sizes = offsetof<Primitive>('halfX');
    const bytes = offsetof<Primitive>() - sizes;
    if (memory.compare(addressOf(probe.shape) + sizes, addressOf(field.shape) + sizes, bytes)) {
      return false;
    }
  }
  const size = changetype<Primitive>(probe.shape);
  const reach = probe.isMesh ? probe.mesh.radius : size.halfX + size.halfY + size.halfZ;
  if (probe.isMesh) point.copy(probe.mesh.centre);
  else point.set(0, 0, 0);
  let drift = field.mapPoint(other, point).distanceTo(probe.mapPoint(point, point));
  for (let axis = 0; axis < 3; axis++) {
    drift += reach * probe.column(axis).distanceTo(field.column(axis));
  }
  return drift <= summit.tolerance;
}

function searchOwner(): void {
  searchInterior(probe, owner);
}

function searchProbe(): void {
  if (coincidesWithField()) return;
  searchSurface(probe);
  forEachChild(field, 0, owner, searchOwner);
}

export function liesWithin(inner: PosedShape, outer: PosedShape): bool {
  setField(outer, Side.Outside);
  removeEnclosure();
  summit.start(0);
  forEachChild(inner, 0, probe, tryOnePoint);
  forEachChild(inner, 0, probe, searchProbe);
  return !summit.isPastTolerance;
}
