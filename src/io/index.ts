export { loadModel } from './load.js';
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
} from './types.js';
