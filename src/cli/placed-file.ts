import type { Model } from '../io/index.js';
import type { Position } from './arrange.js';
import type { ModelFile } from './inputs.js';

export type Frame = Pick<Model, 'metersPerUnit' | 'up'>;

export interface PlacedFile extends ModelFile {
  /** What the file's coordinates were multiplied by. */
  scale: number;
  /** Degrees that the file was turned about x, through its origin. */
  turn: -90 | 0 | 90;
  /** Present if map conversions were applied to the assembly. */
  georeference?: Georeference;
}

/** How a file was brought into the frame of an assembly that has map conversions. */
export interface Georeference {
  reading: Position['reading'];
  /** A 4×4 pose, applied after the file's scale and turn. */
  pose: number[];
}
