import type { LinkGeometry } from 'solidhit/robot';
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  SphereGeometry,
} from 'three';

const SIDES = 40;

/** A mesh is shaded flat, since its facets are what is checked. */
export function geometryOf(form: LinkGeometry): BufferGeometry {
  switch (form.kind) {
    case 'box': {
      const { x, y, z } = form.halfExtents;
      return new BoxGeometry(2 * x, 2 * y, 2 * z);
    }
    case 'sphere':
      return new SphereGeometry(form.radius, SIDES, SIDES / 2);
    case 'cylinder':
      return new CylinderGeometry(form.radius, form.radius, 2 * form.halfHeight, SIDES);
    case 'capsule':
      return new CapsuleGeometry(form.radius, 2 * form.halfHeight, SIDES / 4, SIDES);
    case 'triangleMesh': {
      const facets = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(form.positions), 3))
        .setIndex(new BufferAttribute(form.indices, 1))
        .toNonIndexed();
      facets.computeVertexNormals();
      return facets;
    }
  }
}
