import { Matrix4, Quaternion, Vector3 } from 'three';
import { timerOf } from '../measure/race.js';
import { loadJolt } from './jolt.js';

/** @import { HullWorkload } from '../scenes/hulls.js' */

/** Jolt has no distance query, but reports a negative depth up to this gap. The workload's is less. */
const LARGEST_GAP = 0.51;

/** The default would drop vertices, and so measure another shape. */
const HULL_TOLERANCE = 1e-5;

/**
 * Every pose is made into Jolt's objects beforehand, and only the depth is read back.
 * @param {HullWorkload} workload
 */
export async function joltHullContestant({ query, points, posesA, posesB }) {
  const Jolt = await loadJolt();
  const description = new Jolt.ConvexHullShapeSettings();
  for (let i = 0; i < points.length; i += 3) {
    description.mPoints.push_back(new Jolt.Vec3(points[i], points[i + 1], points[i + 2]));
  }
  description.mMaxConvexRadius = 0;
  description.mHullTolerance = HULL_TOLERANCE;
  const hull = description.Create().Get();
  const centre = hull.GetCenterOfMass();
  const centerOfMass = new Vector3(centre.GetX(), centre.GetY(), centre.GetZ());
  const unscaled = new Jolt.Vec3(1, 1, 1);

  /** @param {Float64Array} pose */
  const place = (pose) => {
    const matrix = new Matrix4().fromArray(pose);
    const { x, y, z, w } = new Quaternion().setFromRotationMatrix(matrix);
    const at = centerOfMass.clone().applyMatrix4(matrix);
    return { position: new Jolt.RVec3(at.x, at.y, at.z), rotation: new Jolt.Quat(x, y, z, w) };
  };
  const placedA = posesA.map(place).map(({ position, rotation }) => {
    const placed = new Jolt.TransformedShape();
    placed.mShape = hull;
    placed.mShapePositionCOM = position;
    placed.mShapeRotation = rotation;
    placed.SetShapeScale(unscaled);
    return placed;
  });
  const placedB = posesB.map(place).map(({ position, rotation }) => {
    // What a static function returns is overwritten by its next call.
    const shared = Jolt.RMat44.prototype.sRotationTranslation(rotation, position);
    const matrix = new Jolt.RMat44();
    for (let column = 0; column < 3; column++) matrix.SetColumn3(column, shared.GetColumn3(column));
    matrix.SetColumn4(3, new Jolt.Vec4(position.GetX(), position.GetY(), position.GetZ(), 1));
    return matrix;
  });

  const settings = new Jolt.CollideShapeSettings();
  settings.mMaxSeparationDistance = query === 'distance' ? LARGEST_GAP : 0;
  const sign = query === 'distance' ? -1 : 1;
  const collector = new Jolt.CollideShapeAnyHitCollisionCollector();
  const hit = collector.mHit;
  const origin = new Jolt.RVec3(0, 0, 0);
  const filter = new Jolt.ShapeFilter();
  const lengths = new Float64Array(posesA.length);
  const time = timerOf(() => {
    for (let i = 0; i < lengths.length; i++) {
      collector.Reset();
      placedA[i].CollideShape(hull, unscaled, placedB[i], settings, origin, collector, filter);
      lengths[i] = collector.HadHit() ? sign * hit.mPenetrationDepth : NaN;
    }
  });
  return { time, lengths };
}
