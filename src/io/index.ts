export { loadModel } from './load.js';
export type {
  LoadOptions,
  Model,
  ModelFormat,
  ModelLimits,
  ModelMesh,
  ModelPart,
} from './types.js';
