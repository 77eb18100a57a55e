export { loadModel } from './load.js';
export { loadPoints } from './load-points.js';
export type {
  LoadOptions,
  MapConversion,
  Model,
  ModelFormat,
  ModelLimits,
  ModelMesh,
  ModelPart,
  ModelPeer,
  Omission,
  PartIdentity,
  PointFormat,
  PointOptions,
  PointSet,
} from './types.js';
