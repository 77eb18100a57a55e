// Searches the inside of a domain, for a lump or a cavity of the field that its surface does not reach.
import { next3, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Ray, RayHit } from '../../shapes/ray';
import { castAtChild } from '../cast-ray/child';
import { childHolds, shapeHolds } from '../contains-point/contains-point';
import { searchCell } from './branching';
import { Cell, CELL_BYTES } from './cell';
import { Sample, sampleField } from './field';
import { boundWhole } from './parts';
import { LEEWAY, Search, Side } from './search';
import { Slabs, SLABS_BYTES } from './slabs';
import { findOutwardNormal } from './supporting-plane';
import { TRIANGLE_CURSOR_BYTES, TriangleCursor } from './triangle-cursor';

/** Past the tolerance the volume is searched anyway, so sampling ends after this many idle faces. */
const MOST_IDLE_FACES = 8;

const cell = changetype<Cell>(memory.data(CELL_BYTES, 16));
const slabs = changetype<Slabs>(memory.data(SLABS_BYTES, 16));
const faces = changetype<TriangleCursor>(memory.data(TRIANGLE_CURSOR_BYTES, 16));
const region = Static.of<Convex>();
const piece = Static.of<Convex>();
const sample = Static.of<Sample>();
const base = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const point = Static.of<Vec3>();
const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();

/** Sets `cell` around all of the domain that is near `owner` and may pass the threshold. */
function findRootCell(search: Search, domain: PosedShape, owner: PosedShape): bool {
  if (!boundWhole(region, owner) || region.isHalfSpace) {
    if (!owner.isCompound || !boundWhole(region, domain) || region.isHalfSpace) return false;
  }
  // In the frame of the slabs, a box stays a box as they trim it.
  cell.enclose(region, owner, 2 * search.threshold);
  const slack = LEEWAY * search.threshold;
  search.slabs.trim(cell, search.threshold, slack);
  if (cell.count > 0) slabs.enclose(domain).trim(cell, 0, slack);
  return cell.count > 0;
}

/** Searches a domain that is not a compound, as polyhedra. */
export function searchVolume(search: Search, domain: PosedShape): void {
  if (!search.isOver && findRootCell(search, domain, search.field))
    searchCell(search, cell, domain);
}

function sampleOffset(search: Search, domain: PosedShape, offset: f64): f64 {
  const isInDomain = shapeHolds(domain, point.addScaled(base, normal, offset));
  if (isInDomain) return sampleField(search, point, sample);
  search.spend(1);
  return -Infinity;
}

/** The planes around either shape rule most starts out, for far less than a sample costs. */
function mayStart(search: Search): bool {
  point.addScaled(base, normal, search.lenientThreshold);
  const wanted = search.isPastTolerance ? search.best : search.tolerance / 2;
  return search.slabs.depthAt(point) > wanted && slabs.depthAt(point) >= -LEEWAY * search.threshold;
}

/** A solid seldom does, so a test of `point` in the simpler shape first spares most samples. */
function mayFaceInward(search: Search, domain: PosedShape, owner: PosedShape): bool {
  const isDomainSimpler =
    !domain.isMesh || 2 * domain.mesh.triangleCount < owner.mesh.triangleCount;
  if (isDomainSimpler && !shapeHolds(domain, point)) return false;
  return childHolds(owner, point) == (search.side == Side.Inside);
}

/** Offers points along `normal` from `base`, up to where the distance stops growing. */
function tryOffset(search: Search, domain: PosedShape): bool {
  let distance = sampleOffset(search, domain, search.lenientThreshold);
  const isOnWantedSide = distance > search.tolerance / 2;
  const earlier = search.best;
  // Strides double while they gain. After one that overshoots, they start short again.
  for (let stride: f64 = 1; !search.isOver;) {
    if (search.offer(point, distance)) stride *= 2;
    else if (stride > 1) stride = 1;
    else break;
    distance = sampleOffset(
      search,
      domain,
      search.best + stride * (search.threshold - search.best),
    );
  }
  // The last stride left the domain, so the line's best point is on the domain's surface.
  const hasLeft = distance == -Infinity && search.best > earlier;
  if (hasLeft && castAtChild(domain.shape, domain, ray.set(search.point, normal), Infinity, hit)) {
    search.offer(hit.point, sampleField(search, hit.point, sample));
  }
  return isOnWantedSide;
}

/**
 * A lump or a cavity lies just off the faces around it. So this samples the domain at the threshold from
 * each face of `owner`, the field or a child of it: a far quicker test than a search of the volume at
 * so fine a scale, and one that leaves it only a depth to confirm. True if any sample comes near enough
 * to passing for that search to be needed.
 */
export function sampleOffsets(search: Search, domain: PosedShape, owner: PosedShape): bool {
  if (search.isOver || !findRootCell(search, domain, owner)) return false;
  let isSuspect = false;
  if (owner.isMesh) {
    faces.start(owner, cell, 2 * search.threshold);
    for (let idle = 0; idle < MOST_IDLE_FACES && !search.isOver && faces.next();) {
      const earlier = search.best;
      findOutwardNormal(normal, owner, trianglePiece(piece, owner, faces.index));
      normal.scale(normal, -(<f64>search.side));
      base.addScaled(piece.anchor, base.add(piece.column(0), piece.column(1)), 1.0 / 3);
      search.allow(4);
      if (mayStart(search) && tryOffset(search, domain)) isSuspect = true;
      normal.scale(normal, -1);
      if (mayStart(search) && mayFaceInward(search, domain, owner) && tryOffset(search, domain))
        isSuspect = true;
      idle = search.isPastTolerance && search.best == earlier ? idle + 1 : 0;
    }
    return isSuspect;
  }
  piece.setShape(owner);
  if (search.side == Side.Inside) {
    // What is deep in a convex field is connected, so one point speaks for it all.
    const depth = sampleField(search, piece.anchor, sample);
    if (shapeHolds(domain, piece.anchor)) search.offer(piece.anchor, depth);
    return depth <= search.tolerance;
  }
  for (let face = 0; face < 6 && !search.isOver; face++) {
    normal.normalise(normal.cross(owner.column(face >> 1), owner.column(next3(face >> 1))));
    normal.scale(normal, face & 1 ? -1 : 1);
    base.addScaled(piece.anchor, normal, piece.extentAlong(normal));
    if (mayStart(search)) tryOffset(search, domain);
  }
  return false;
}
