// What a search of the probe's surface cannot find: a lump or a cavity of the field that lies wholly
// within the probe, as when two solids share all of their surface.
import { Convex } from '../../shapes/convex';
import { Triangle } from '../../math/triangle';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedMesh } from '../../bvh/posed-mesh';
import { nearestTriangle } from '../../midphase/nearest-triangle';
import { childHolds } from '../contains-point/contains-point';
import { PosedShape } from '../../shapes/posed-shape';
import { foot, heightAt, side, Side } from './field';
import { summit } from './summit';

/** A step doubles or halves, so this many cross the range from a fine tolerance to the shape's size. */
const CLIMBING_STEPS = 48;
const MOST_FAILED_STEPS = 4;

/** Besides one from each shell, this many triangles are tried, for lumps that hang by a thin neck. */
const SPREAD_SEEDS = 16;

/** A seed starts this many bars from the surface, so that a thick lump is proved at once. */
const SEED_HEIGHT: f64 = 1.25;

const mesh = Static.of<PosedMesh>();
const convex = Static.of<Convex>();
const triangle = Static.of<Triangle>();
const here = Static.of<Vec3>();
const next = Static.of<Vec3>();
const uphill = Static.of<Vec3>();
const base = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const seed = Static.of<Vec3>();

/** From a point of the probe, moves away from the field's surface for as long as that gains height. */
export function climb(probe: PosedShape, start: Vec3): void {
  let height = heightAt(here.copy(start));
  if (height <= 0) return;
  summit.offer(here, height);
  uphill.normalise(uphill.subtract(here, foot));
  let stride = height;
  for (let step = 0, failures = 0; step < CLIMBING_STEPS && failures < MOST_FAILED_STEPS; step++) {
    next.addScaled(here, uphill, stride);
    const reached = childHolds(probe, next) ? heightAt(next) : 0;
    if (reached > height) {
      summit.offer(here.copy(next), (height = reached));
      uphill.normalise(uphill.subtract(here, foot));
      stride *= failures == 0 ? 2 : 0.5;
    } else {
      stride /= 2;
      failures++;
    }
  }
}

export function trySeed(probe: PosedShape, point: Vec3): void {
  if (childHolds(probe, point)) climb(probe, point);
}

/** A solid may face either way, so both sides are tried. */
function seedFromTriangle(probe: PosedShape, owner: PosedShape, index: i32): void {
  mesh.worldTriangle(triangle, index);
  normal.cross(base.subtract(triangle.b, triangle.a), seed.subtract(triangle.c, triangle.a));
  base.addScaled(triangle.a, base.add(base, seed), 1.0 / 3);
  normal.normalise(normal);
  for (let way = -1; way <= 1 && !summit.isPastTolerance; way += 2) {
    seed.addScaled(base, normal, <f64>way * SEED_HEIGHT * summit.bar);
    if (childHolds(probe, seed) && childHolds(owner, seed) == (side == Side.Inside)) {
      climb(probe, seed);
    }
  }
}

function seedFromMesh(probe: PosedShape, owner: PosedShape): void {
  const source = mesh.place(owner.mesh, owner).mesh;
  for (let shell = 0; shell < source.shellCount && !summit.isPastTolerance; shell++) {
    mesh.worldVertex(seed, source.shellVertices.get(shell));
    seedFromTriangle(probe, owner, nearestTriangle(owner, seed));
  }
  const stride = 1 + source.triangleCount / SPREAD_SEEDS;
  for (let i = 0; i < source.triangleCount && !summit.isPastTolerance; i += stride) {
    seedFromTriangle(probe, owner, i);
  }
}

/** Convex children can enclose a cavity, which then lies just beyond one of them. */
function seedAroundConvex(probe: PosedShape, owner: PosedShape): void {
  for (let face = 0; face < 6 && !summit.isPastTolerance; face++) {
    normal.scale(normal.normalise(owner.column(face >> 1)), face & 1 ? -1 : 1);
    const extent = convex.extentAlong(normal) + SEED_HEIGHT * summit.bar;
    trySeed(probe, seed.addScaled(convex.anchor, normal, extent));
  }
}

/** Starts from the surface of `owner`, which is the field or one of its children. */
export function searchInterior(probe: PosedShape, owner: PosedShape): void {
  if (probe.isMesh && !probe.mesh.solid) return;
  if (owner.isMesh) seedFromMesh(probe, owner);
  else if (convex.setShape(owner).isHalfSpace) return;
  else if (side == Side.Inside) trySeed(probe, convex.anchor);
  else seedAroundConvex(probe, owner);
}
