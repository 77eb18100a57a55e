// Scenes in which a tree prunes little, or nearly every triangle test is a tie.
import { Curve, IcosahedronGeometry, Matrix4, TubeGeometry, Vector3 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { memoize } from '../memoize.js';
import { triangleCount } from './catalogue.js';
import { arraysOf } from './generated.js';
import { rigid, Stage } from './workloads.js';

/** @import { Geometry, Scene } from '../types.js' */

const SPHERE_GAP = 0.01;
const COIL = { turns: 20, pitch: 0.1, wire: 0.02, segmentsPerTurn: 32 };
const RODS = { count: 32, length: 20, twist: 2, radius: 0.019 };
const TUBE_SIDES = 8;

/**
 * @param {number} radius
 * @param {number} divisions Of each edge of an icosahedron.
 */
function sphere(radius, divisions) {
  const soup = new IcosahedronGeometry(radius, divisions - 1);
  return arraysOf(mergeVertices(soup.deleteAttribute('normal').deleteAttribute('uv')));
}

/**
 * Radii 1 and 0.99, the inner one turned at random.
 * @param {number} divisions
 * @param {number} offset Between the centres, in gaps. Past 1 the spheres cut at a grazing angle.
 * @param {number} count
 */
export function nestedSpheres(divisions, offset, count) {
  const [a, b] = [sphere(1, divisions), sphere(1 - SPHERE_GAP, divisions)];
  const name = `${offset > 1 ? 'grazing' : 'nested'} spheres-${Math.round(triangleCount(a) / 1000)}k`;
  const stage = new Stage({ name, a, b }, 5);
  const { random } = stage;
  return stage.workload(
    Array.from({ length: count }, () =>
      rigid(random.rotation(), random.inCube().setLength(offset * SPHERE_GAP)),
    ),
  );
}

/** @extends {Curve<Vector3>} */
class Path extends Curve {
  /** @param {(t: number) => Vector3} pointAt */
  constructor(pointAt) {
    super();
    this.getPoint = pointAt;
  }
}

/** @type {(angle: number, z: number) => Vector3} */
const onCylinder = (angle, z) => new Vector3(Math.cos(angle), Math.sin(angle), z);

/**
 * Copies of a mesh that are wound through each other, shaken so that half of the poses collide.
 * @param {string} name
 * @param {Geometry} mesh
 * @param {(fraction: number) => Matrix4} slide A placement that is free, for any fraction.
 * @param {number} shake
 * @param {number} count
 */
function wound(name, mesh, slide, shake, count) {
  const stage = new Stage({ name, a: mesh, b: mesh }, 6);
  const { random } = stage;
  const propose = () =>
    new Matrix4()
      .setPosition(random.inCube().multiplyScalar(shake))
      .multiply(slide(random.next() - 0.5));
  return stage.workload(stage.halfColliding(propose, count));
}

/**
 * Two springs screwed into each other, a quarter of the wire's thickness apart.
 * @param {number} count
 */
export function woundCoils(count) {
  const { turns, pitch, wire, segmentsPerTurn } = COIL;
  const helix = new Path((t) => onCylinder(2 * Math.PI * turns * t, pitch * turns * t));
  const mesh = arraysOf(new TubeGeometry(helix, turns * segmentsPerTurn, wire, TUBE_SIDES));
  /** @param {number} turn */
  const screw = (turn) =>
    new Matrix4().makeRotationZ(2 * Math.PI * turn).setPosition(0, 0, pitch * (turn + 0.5));
  return wound('wound coils', mesh, screw, wire, count);
}

/**
 * Two twisted bundles of straight rods, each rod between two of the other bundle. Every triangle
 * runs the whole length, over 1,000 times its width.
 * @param {number} count
 */
export function twistedRods(count) {
  const { length, twist, radius } = RODS;
  const spacing = (2 * Math.PI) / RODS.count;
  const rods = Array.from({ length: RODS.count }, (_, rod) => {
    const [from, to] = [onCylinder(rod * spacing, 0), onCylinder(rod * spacing + twist, length)];
    return new TubeGeometry(new Path((t) => from.clone().lerp(to, t)), 1, radius, TUBE_SIDES);
  });
  /** @param {number} turn */
  const interleave = (turn) =>
    new Matrix4().makeRotationZ(spacing * (Math.round(turn * RODS.count) + 0.5));
  return wound('twisted rods', arraysOf(mergeGeometries(rods)), interleave, radius, count);
}

/**
 * A scene's larger mesh on top of itself.
 * @param {Scene} scene
 * @param {'identity' | 'shared pose'} where
 * @param {number} count
 */
export function coincident({ name, a }, where, count) {
  // A copy, as a duplicated part is, so that no library can tell from the object alone.
  const stage = new Stage({ name: `${name} on itself, ${where}`, a, b: copyOf(a) }, 7);
  const placements = Array.from({ length: count }, () => new Matrix4());
  return stage.workload(placements, where === 'identity' ? () => new Matrix4() : undefined);
}

/** @type {(geometry: Geometry) => Geometry} */
const copyOf = memoize((geometry) => ({ ...geometry }));
