// Keeps a small island's rows true while its bodies turn within a step. Each row becomes a point of
// one body on a plane of the other. Arms left as they were would feed a taut chain with energy.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Body } from '../body';
import { bendOf } from './free-motion';
import { Row } from './row';

export const MOST_TRACKED_ROWS = 256;

/** In radians. Up to here, the linear gap is as good. */
const LEAST_TURN: f64 = 1e-4;

/** In radians. Over a longer arc, a parabola says nothing of a point's path. */
const MOST_ARC: f64 = 0.3;

/** For each row: its `geometry` as found, and then the normal in the frame that carries the plane. */
const origins = changetype<Structs<Affine>>(
  memory.data(MOST_TRACKED_ROWS * offsetof<Affine>(), 16),
);

const frames = changetype<Structs<Affine>>(memory.data(2 * offsetof<Affine>(), 16));
const offset = Static.of<Vec3>();
const onPlane = Static.of<Vec3>();
const other = Static.of<Vec3>();

function isPlaneOnA(row: Row): bool {
  return row.b.isBall != 0 || (!row.a.isBall && row.a.radius >= row.b.radius);
}

/** On other curved surfaces the contact rolls away from any point that could be followed. */
function canTrack(row: Row): bool {
  const carrier = isPlaneOnA(row) ? row.a : row.b;
  const rider = isPlaneOnA(row) ? row.b : row.a;
  return !carrier.isCurved && (!rider.isCurved || rider.isBall != 0);
}

/** Dynamic bodies are where the solver has brought them. */
function frameOf(body: Body, time: f64, side: i32): Affine {
  return body.isDynamic || !body.hasMoved ? body.frame : body.frameAt(frames.at(side), time);
}

export function geometryAsFound(index: i32): Affine {
  return origins.at(index);
}

export function startTracking(row: Row, index: i32): void {
  const origin = origins.at(index);
  for (let i = 0; i < 3; i++) origin.column(i).copy(row.geometry.column(i));
  if (isPlaneOnA(row)) origin.translation.copy(row.point.normal);
  else row.b.frameAt(frames.at(0), row.point.time).pullBack(origin.translation, row.normal);
}

/** Brings the row's arms, directions and masses to a share of the step. `gap` is left as it was. */
export function track(row: Row, index: i32, time: f64): void {
  const a = row.a;
  const b = row.b;
  if (time < row.point.time || !canTrack(row)) return;
  const turn = (a.isBall ? 0 : a.turned.taxicab()) + (b.isBall ? 0 : b.turned.taxicab());
  if (turn < LEAST_TURN) return;
  const isOnA = isPlaneOnA(row);
  const way: f64 = isOnA ? 1 : -1;
  const rider = isOnA ? b : a;
  const carrierFrame = frameOf(isOnA ? a : b, time, 0);
  const riderFrame = frameOf(rider, time, 1);
  const normal = carrierFrame.mapVector(row.normal, origins.at(index).translation);
  const arm = isOnA ? row.armB : row.armA;
  if (rider.isBall) arm.scale(normal, -way * rider.radius);
  else riderFrame.mapVector(arm, isOnA ? row.point.onB : row.point.onA);
  const reach = isOnA ? row.armA : row.armB;
  reach.subtract(riderFrame.translation, carrierFrame.translation).add(reach, arm);
  carrierFrame.mapVector(onPlane, isOnA ? row.point.onA : row.point.onB);
  const gap = way * offset.subtract(reach, onPlane).dot(normal);
  row.startGap = gap - row.parting(a.moved, a.turned, b.moved, b.turned);

  const across = row.direction(1);
  if (across.cross(row.direction(2), normal).taxicab() > 0.5) across.normalise(across);
  else across.perpendicularTo(normal);
  row.direction(2).cross(normal, across);
  row.weigh();
}

/** The speed at which touching surfaces must part, to be touching still after a drift along arcs. */
export function partingForArcs(row: Row, drift: f64): f64 {
  const isOnA = isPlaneOnA(row);
  const carrier = isOnA ? row.a : row.b;
  const rider = isOnA ? row.b : row.a;
  const arc = (carrier.spin.taxicab() + (rider.isBall ? 0 : rider.spin.taxicab())) * drift;
  if (arc < LEAST_TURN || arc > MOST_ARC || !canTrack(row)) return 0;
  const normal = row.normal;
  const arm = isOnA ? row.armB : row.armA;
  let bend: f64 = 0;
  offset.copy(isOnA ? row.armA : row.armB);
  other.subtract(rider.velocity, carrier.velocity);
  if (rider.isBall) offset.subtract(offset, arm);
  else {
    bend = bendOf(onPlane, rider, arm).dot(normal);
    other.add(other, onPlane.cross(rider.spin, arm));
  }
  bend += bendOf(onPlane, carrier, normal).dot(offset);
  bend += 2 * onPlane.cross(carrier.spin, normal).dot(other);
  return ((isOnA ? -bend : bend) * drift) / 2;
}
