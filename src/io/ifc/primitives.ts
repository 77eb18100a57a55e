import { transformOf } from '../../math/affine.js';
import { times, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { FULL_TURN } from './curves.js';
import type { Instance } from './instance.js';
import { loft } from './loft.js';
import { ring } from './parameterised-profiles.js';
import { type Box, moved, type Solid } from './solid.js';
import { arc, type Curve, polyline } from './spans.js';
import { extrude, revolve } from './sweeps.js';
import type { Tessellation } from './tessellation.js';
import { ORIGIN, readAxes, X, Y, Z } from './transforms.js';

const rectangle = ({ min, max }: Box, z: number): Vec3[] => [
  vec3(min.x, min.y, z),
  vec3(max.x, min.y, z),
  vec3(max.x, max.y, z),
  vec3(min.x, max.y, z),
];

export const block = (box: Box): Solid =>
  loft([[rectangle(box, box.min.z)], [rectangle(box, box.max.z)]], 'area');

/** Turns an outline about its y axis, which becomes z. */
function lathe(outline: Curve, tessellation: Tessellation): Solid {
  const whole = { origin: ORIGIN, axis: Y, angle: FULL_TURN };
  const solid = revolve([{ loops: [outline], kind: 'area' }], whole, tessellation);
  return moved(solid, transformOf(X, Z, times(Y, -1), ORIGIN));
}

function shapeOf(item: Instance, tessellation: Tessellation): Solid {
  const size = (index: number): number => item.positive(index);
  switch (item.type) {
    case 'IFCBLOCK':
      return block({ min: ORIGIN, max: vec3(size(1), size(2), size(3)) });
    case 'IFCRECTANGULARPYRAMID': {
      const base = rectangle({ min: ORIGIN, max: vec3(size(1), size(2), 0) }, 0);
      const apex = vec3(size(1) / 2, size(2) / 2, size(3));
      return loft([[base], [base.map(() => apex)]], 'area');
    }
    case 'IFCRIGHTCIRCULARCYLINDER':
      return extrude([{ loops: ring(size(2), 0), kind: 'area' }], times(Z, size(1)), tessellation);
    case 'IFCRIGHTCIRCULARCONE':
      return lathe(polyline([ORIGIN, times(X, size(2)), times(Y, size(1))]), tessellation);
    default: {
      const [x, y] = [times(X, size(1)), times(Y, size(1))];
      return lathe([arc(ORIGIN, x, y, -Math.PI / 2, Math.PI)], tessellation);
    }
  }
}

/** A block, pyramid, cylinder, cone or sphere. */
export const readPrimitive = (item: Instance, tessellation: Tessellation): Solid[] => [
  moved(shapeOf(item, tessellation), readAxes(item.child(0))),
];
