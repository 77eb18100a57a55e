import { mapPoint, stretchOf } from '../../math/affine.js';
import { absolute, addScaled, greatest, length, subtract } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { isIfc } from './components.js';
import type { Clash } from './topics.js';

/** In metres, with z up. */
export interface Camera {
  position: Vec3;
  direction: Vec3;
  up: Vec3;
}

/** In degrees, from top to bottom. BCF 2.1 allows 45 to 60. */
export const FIELD_OF_VIEW = 60;

/** From above and askew, so that no wall or floor is seen edge on. Unit length, at right angles. */
const DIRECTION = { x: -0.48, y: 0.64, z: -0.6 };
const UP = { x: -0.36, y: 0.48, z: 0.8 };

/** Metres around a clash in a building that are shown, however small it is. */
const SURROUNDINGS = 0.5;
/** A default tolerance is 1e-4 of the smaller part, so this many show a good piece of a small one. */
const TOLERANCES_SHOWN = 2000;
/** Of the shared box's reach from the clash's point. */
const BOX_MARGIN = 1.25;
/** Without a box, a depth or a gap is all that tells of the clash's size. */
const DEPTHS_SHOWN = 4;

/** Looks at the clash's point, from where all of the shared volume is in view. */
export function cameraOn(clash: Clash, frame: Float64Array): Camera {
  const { a, b, point, box, depth, distance, tolerance = Infinity } = clash;
  const metres = stretchOf(frame);
  const reach = box
    ? BOX_MARGIN *
      length(greatest(absolute(subtract(box.min, point)), absolute(subtract(box.max, point))))
    : DEPTHS_SHOWN * Math.max(depth, distance);
  const surroundings = isIfc(a) || isIfc(b) ? Infinity : metres * TOLERANCES_SHOWN * tolerance;
  const radius = Math.max(metres * reach, Math.min(surroundings, SURROUNDINGS)) || SURROUNDINGS;
  const range = radius / Math.sin((FIELD_OF_VIEW / 2) * (Math.PI / 180));
  return {
    position: addScaled(mapPoint(frame, point), DIRECTION, -range),
    direction: DIRECTION,
    up: UP,
  };
}
