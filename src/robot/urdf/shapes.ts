import { compose, writeMatrix } from '../../math/affine.js';
import { located } from '../../math/errors.js';
import { checkPoseProduct } from '../../math/pose.js';
import { box, capsule, cylinder, sphere } from '../../shapes/primitives.js';
import type { Shape } from '../../shapes/shape.js';
import { triangleMesh } from '../../shapes/triangle-mesh.js';
import type { LinkGeometry, LinkShape } from '../types.js';
import type { Collision } from './collisions.js';
import type { MeshFile } from './meshes.js';
import type { Link, Tree } from './tree.js';

/** Makes every link's shapes or, if one fails, none. Links that name one file share its shape. */
export function makeShapes(
  tree: Tree,
  files: ReadonlyMap<string, MeshFile>,
  solid: boolean,
): Map<Link, LinkShape[]> {
  const made = new Map<LinkGeometry, Shape>();

  function place(geometry: LinkGeometry, pose: Float64Array): LinkShape {
    const shape = made.get(geometry) ?? shapeOf(geometry, solid);
    made.set(geometry, shape);
    return { shape, geometry, pose: writeMatrix(pose, new Float64Array(16)) };
  }

  function make({ geometry, pose }: Collision): LinkShape[] {
    if (geometry.kind !== 'mesh') return [place(geometry, pose)];
    const file = files.get(geometry.reference);
    if (!file) return [];
    const [x, y, z] = scaleToMeters(file, geometry.scale);
    const scaled = compose(pose, Float64Array.of(x, 0, 0, 0, y, 0, 0, 0, z, 0, 0, 0));
    checkPoseProduct({ name: "the mesh's pose", code: 'INVALID_FILE' }, scaled);
    return [place(file.geometry, scaled)];
  }

  function makeOrUndo(collision: Collision): LinkShape[] {
    try {
      return make(collision);
    } catch (error) {
      for (const shape of made.values()) shape.dispose();
      throw located(error, collision.element.place);
    }
  }

  return new Map(
    [...tree.links.values()].map((link) => [link, link.collisions.flatMap(makeOrUndo)]),
  );
}

function shapeOf(geometry: LinkGeometry, solid: boolean): Shape {
  if (geometry.kind === 'triangleMesh') return triangleMesh({ ...geometry, solid });
  if (geometry.kind === 'box') return box({ halfExtents: geometry.halfExtents });
  if (geometry.kind === 'sphere') return sphere({ radius: geometry.radius });
  const { kind, radius, halfHeight } = geometry;
  return (kind === 'capsule' ? capsule : cylinder)({ radius, halfHeight });
}

/**
 * ROS applies COLLADA's unit, and then the scale. It knows no other format's unit, so there a scale
 * that equals the unit is the conversion itself, and must not be made twice.
 */
function scaleToMeters({ format, metersPerUnit }: MeshFile, scale: number[]): number[] {
  const isConversion =
    format !== 'collada' && scale.every((factor) => Math.abs(factor) === metersPerUnit);
  return isConversion ? scale : scale.map((factor) => factor * metersPerUnit);
}
