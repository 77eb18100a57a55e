// A visitor at a mesh, for queries that care how deep it is. The mesh stays at the identity.
import { Box3, Vector3 } from 'three';
import { capsule, castShape, intersects, triangleMesh, World } from '../solidhit.js';
import { knot } from './generated.js';
import { Random } from './random.js';

/**
 * @import { Quaternion } from 'three'
 * @import { Shape } from '../../dist/index.js'
 * @import { Geometry } from '../types.js'
 * @typedef {{ position: Vector3, rotation: Quaternion }} Placement
 * @typedef {object} Encounter
 * @property {Placement} near Just short of the mesh.
 * @property {Placement} sunk A little way into it.
 * @property {Placement} deep With its centre on the point of contact.
 * @property {Vector3} push Leads from `near` into the mesh, and along it.
 */

/** In the visitor's radii. */
const GAP = 0.01;
const SINKING = 0.05;
const PUSH = 0.5;

/** The visitor's radius, as a share of the mesh's. */
const VISITOR_SIZE = 0.2;
const KNOT_RADIUS = 1.8;

/** @param {Geometry} geometry */
export const boxOf = ({ positions }) => new Box3().setFromArray(positions);

/** @param {Geometry} geometry */
export const radiusOf = (geometry) => boxOf(geometry).getSize(new Vector3()).length() / 2;

/**
 * A closed, concave mesh and a convex shape, sized for a host.
 * @param {Geometry} host
 */
export function visitorsOf(host) {
  const radius = VISITOR_SIZE * radiusOf(host);
  const { positions, indices } = knot(500);
  return {
    mesh: triangleMesh({ positions: positions.map((x) => (x * radius) / KNOT_RADIUS), indices }),
    capsule: capsule({ radius: radius / 2, halfHeight: radius / 2 }),
  };
}

/**
 * The visitor flies in from outside, towards a random vertex, until it meets a triangle.
 * @param {Geometry} host
 * @param {Shape} visitor
 * @param {number} count
 * @returns {Encounter[]}
 */
export function encounters(host, visitor, count) {
  const random = new Random(8);
  const surface = triangleMesh({ ...host, solid: false });
  const radius = VISITOR_SIZE * radiusOf(host);
  const found = [];
  while (found.length < count) {
    const rotation = random.rotation();
    const vertex = host.indices[random.index(host.indices.length)];
    const target = new Vector3().fromArray(host.positions, 3 * vertex);
    const heading = random.inCube().normalize();
    const start = target.clone().addScaledVector(heading, -3 * radiusOf(host));
    const motion = { from: { position: start, rotation }, to: { position: target, rotation } };
    const impact = castShape(surface, { from: null }, visitor, motion);
    if (!impact) continue;
    const touching = start.clone().lerp(target, impact.time);
    const [near, sunk] = [GAP, -SINKING].map((gap) => ({
      position: touching.clone().addScaledVector(impact.normal, gap * radius),
      rotation,
    }));
    if (intersects(surface, null, visitor, near) || !intersects(surface, null, visitor, sunk))
      continue;
    const deep = { position: new Vector3().copy(impact.point), rotation };
    found.push({ near, sunk, deep, push: heading.multiplyScalar(PUSH * radius) });
  }
  surface.dispose();
  return found;
}

/**
 * Puts a visitor somewhere and moves it. To wedge it, a second copy of the host is mirrored in its
 * centre, and so holds it from the other side.
 * @param {Shape} host
 * @param {Shape} visitor
 * @param {boolean} isWedged
 */
export function sliderOf(host, visitor, isWedged) {
  const world = new World();
  world.add({ shape: host, fixed: true });
  const jaw = isWedged ? world.add({ shape: host }) : null;
  const mover = world.add({ shape: visitor });
  return {
    /** @type {(from: Placement, push: Vector3) => unknown} */
    slide(from, push) {
      jaw?.setPose({ position: from.position.clone().multiplyScalar(2), scale: -1 });
      mover.setPose(from);
      return world.moveAndSlide(mover, push);
    },
    dispose: () => world.dispose(),
  };
}
