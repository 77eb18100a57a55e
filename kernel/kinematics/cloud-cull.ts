// Whether a point cloud has a ball near a part's bound. Most parts are clear of it, and this shows that
// sooner than a search for the nearest: in any order, by the axes of both boxes.
import {
  MOST_SIMILAR_DISTORTION,
  UNDERFLOW_PADDING,
  VOLUME_PADDING,
  WORLD_ROUNDING,
} from '../math/bounds';
import {
  abs4,
  add4,
  dot4,
  lanesWhere,
  max4,
  mul4,
  narrow,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  Vec3x4,
} from '../math/simd';
import { Vec3 } from '../math/vec3';
import { Static, Values } from '../memory/pointers';
import { edges, FURTHEST, loadPoints } from '../midphase/cloud-probe';
import { Box4, Cloud, ROOT } from '../shapes/cloud/cloud';
import { MAX_COMPOUND_DEPTH } from '../shapes/compound/compound';
import { PosedShape, WHOLE } from '../shapes/posed-shape';
import { Bound } from './bound';

/** Opening a node adds three at most, and goes two levels down. */
const waiting = changetype<Values<i32>>(memory.data(4 * 2 * MAX_COMPOUND_DEPTH, 16));
const local = Static.of<Vec3>();

// The bound in tree space: its centre, and how far it spans along the cloud's axes.
const centre = Static.of<Vec3x4>();
const spans = Static.of<Vec3x4>();

function gapsAlong(
  axis: i32,
  x: v128,
  y: v128,
  z: v128,
  halfX: v128,
  halfY: v128,
  halfZ: v128,
): v128 {
  const edge = edges.at(axis);
  const radii = dot4(abs4(edge.x), abs4(edge.y), abs4(edge.z), halfX, halfY, halfZ);
  return sub4(abs4(edge.dot(x, y, z)), add4(radii, edge.half));
}

function lanesWithin(boxes: Box4, limit: v128): i32 {
  const x = sub4(mul4(add4(boxes.lowX, boxes.highX), splat(0.5)), centre.x);
  const y = sub4(mul4(add4(boxes.lowY, boxes.highY), splat(0.5)), centre.y);
  const z = sub4(mul4(add4(boxes.lowZ, boxes.highZ), splat(0.5)), centre.z);
  const paddedHalf = splat(0.5 + VOLUME_PADDING);
  const halfX = mul4(sub4(boxes.highX, boxes.lowX), paddedHalf);
  const halfY = mul4(sub4(boxes.highY, boxes.lowY), paddedHalf);
  const halfZ = mul4(sub4(boxes.highZ, boxes.lowZ), paddedHalf);
  let gaps = max4(sub4(abs4(x), add4(halfX, spans.x)), sub4(abs4(y), add4(halfY, spans.y)));
  gaps = max4(gaps, sub4(abs4(z), add4(halfZ, spans.z)));
  gaps = max4(gaps, inline.always(gapsAlong(0, x, y, z, halfX, halfY, halfZ)));
  gaps = max4(gaps, inline.always(gapsAlong(1, x, y, z, halfX, halfY, halfZ)));
  gaps = max4(gaps, inline.always(gapsAlong(2, x, y, z, halfX, halfY, halfZ)));
  return lanesWhere(f32x4.le(gaps, limit));
}

function spread(out: Vec3x4, row: v128): void {
  out.set(splatX(row), splatY(row), splatZ(row));
}

/** As `placeProbe`, for axes that are unit already. Returns the gap in tree space, or Infinity. */
function placeBound(cloud: Cloud, pose: PosedShape, bound: Bound, gap: f64): f32 {
  const distortion = pose.distortion();
  const perStretch = 1 / pose.stretch();
  const perUnit = 1 / cloud.unit;
  const perLength = perStretch * perUnit;
  let span = splat(0);
  for (let axis = 0; axis < 3; axis++) {
    const heading = narrow(local.scale(pose.pullBack(local, bound.column(axis)), perStretch));
    const half = splat(<f32>(bound.halves.get(axis) * perLength));
    spread(edges.at(axis), heading);
    edges.at(axis).half = half;
    span = add4(span, mul4(abs4(heading), half));
  }
  spread(spans, span);
  local.subtract(bound.centre, pose.mapPoint(local, cloud.centre));
  spread(centre, narrow(local.scale(pose.pullBack(local, local), perStretch * perLength)));
  const noise = 4 * WORLD_ROUNDING * (pose.translation.taxicab() + bound.centre.taxicab());
  const reach = (gap + bound.rounding + noise) * perLength + cloud.ball.halfX * perUnit;
  const magnitude = local.taxicab() + bound.halves.taxicab() * perLength + reach;
  if (!(distortion < MOST_SIMILAR_DISTORTION && magnitude < FURTHEST)) return Infinity;
  return <f32>(reach + (<f64>VOLUME_PADDING + 4 * distortion) * magnitude) + UNDERFLOW_PADDING;
}

/** Whether it is a point cloud, and not one in a compound. */
export function isLoneCloud(shape: PosedShape): bool {
  return (
    shape.isCompound &&
    shape.compound.nodes.at(0).isCloud &&
    shape.compound.nodes.at(0).part == WHOLE
  );
}

/** True only if a lone cloud is surely further than `gap` from the bound. */
export function isCloudBeyond(shape: PosedShape, bound: Bound, gap: f64): bool {
  const cloud = shape.compound.nodes.at(0).cloud;
  const reach = placeBound(cloud, shape, bound, gap);
  if (reach == Infinity) return false;
  const limit = splat(reach);
  waiting.set(0, ROOT);
  // With no jump that depends on a lane.
  for (let count = 1; count > 0;) {
    const node = waiting.get(--count);
    if (4 * node < cloud.boxCount) {
      const boxes = cloud.boxes.at(node);
      const lanes = inline.always(lanesWithin(boxes, limit));
      for (let lane = 0; lane < 4; lane++) {
        waiting.set(count, 4 * node + lane);
        count += (lanes >> lane) & 1;
      }
      continue;
    }
    const end = cloud.boundary(node, 1);
    for (let first = cloud.boundary(node, 0); first < end; first += 4) {
      if (ctz(lanesWithin(loadPoints(cloud.points.from(first)), limit)) < min(end - first, 4))
        return false;
    }
  }
  return true;
}
