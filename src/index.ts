export type { Positions } from './geometry/positions.js';
export { SolidhitError, type SolidhitErrorCode } from './math/errors.js';
export type { Progress } from './math/pacing.js';
export type { Mat4Like, Pose, PoseParts } from './math/pose.js';
export type { Quat, QuatLike, Vec3, Vec3Like } from './math/vectors.js';
export type { PlaneLike } from './math/plane.js';
export { distanceMany, intersectsMany } from './query/batches.js';
export { type Contact, contacts, type Contacts } from './query/contacts.js';
export { castRay, type Ray, type RayHit } from './query/cast-ray.js';
export { castRayAll } from './query/cast-ray-all.js';
export { castRays, type RayHits } from './query/cast-rays.js';
export { type Classification, classify, type Relation } from './query/classify.js';
export { closestPoint, type Projection } from './query/closest-point.js';
export { castShape, type Impact, type Motion } from './query/cast-shape.js';
export { containsPoint } from './query/contains-point.js';
export { crossSection, type Polyline } from './query/cross-section.js';
export { distance, type Separation } from './query/distance.js';
export { intersects } from './query/intersects.js';
export { overlapVolume, type OverlapVolume } from './query/overlap-volume.js';
export { PairCache } from './query/pair-cache.js';
export type { TrianglePairs } from './query/pair-list.js';
export { penetration, type Penetration } from './query/penetration.js';
export type { Poses } from './query/pose-list.js';
export type { Lasso } from './query/select/lasso.js';
export type { Region } from './query/select/region.js';
export { selectTriangles } from './query/select-triangles.js';
export { selfIntersections } from './query/self-intersections.js';
export { trianglePairs } from './query/triangle-pairs.js';
export type { Hierarchy } from './runtime/hierarchy.js';
export { compound } from './shapes/compound.js';
export {
  heightField,
  type HeightField,
  type HeightFieldOptions,
  type HeightPatch,
} from './shapes/height-field.js';
export { moveVertices } from './shapes/move-vertices.js';
export { pointCloud } from './shapes/point-cloud.js';
export { convexHull } from './shapes/convex-hull.js';
export { box, capsule, cone, cylinder, halfSpace, sphere } from './shapes/primitives.js';
export { deserialize } from './shapes/serial/deserialize.js';
export { serialize } from './shapes/serial/serialize.js';
export type { Shape } from './shapes/shape.js';
export {
  triangleMesh,
  type TriangleMesh,
  type TriangleMeshOptions,
} from './shapes/triangle-mesh.js';
export { BroadPhase } from './world/broad-phase.js';
export type { BroadPhaseKind } from './world/finders/kinds.js';
export { selectColliders } from './world/select-colliders.js';
export type {
  Collider,
  ColliderOptions,
  ColliderPair,
  Frame,
  QueryFilter,
  SlideHit,
  SlideOptions,
  SlideResult,
  Update,
  UpdateOptions,
  Viewer,
  WorldOptions,
} from './world/types.js';
export { World } from './world/world.js';
