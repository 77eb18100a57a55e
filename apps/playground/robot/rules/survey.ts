// Measures a robot that nothing is known of, to lay out a scene that suits it.
import type { LinkGeometry, Robot, RobotJoint } from 'solidhit/robot';
import { Box3, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';

/** How many configurations are tried. */
const PROBES = 64;

/** The entries of a matrix that give a point's z. */
const [TILT, HEIGHT] = [[2, 6, 10], [14]];

/** In metres or radians. Files round their right angles. */
const UNCHANGED = 1e-4;

/** In metres: how far a joint that has no limits may slide. */
const FREE_TRAVEL = 2;

export const rangeOf = ({ lower, upper }: RobotJoint): [number, number] => [
  Number.isFinite(lower) ? lower : -FREE_TRAVEL,
  Number.isFinite(upper) ? upper : FREE_TRAVEL,
];

/** The first named state that is free of self-collision, or else every joint near 0. */
export function firstConfiguration(robot: Robot): number[] {
  const zero = robot.joints.map(({ lower, upper }) => MathUtils.clamp(0, lower, upper));
  return [...([...robot.states.values()].find((q) => !robot.collides(q)) ?? zero)];
}

export function linkMatrix(robot: Robot, q: readonly number[], link: string): Matrix4 {
  const { position, rotation } = robot.linkPose(q, link);
  const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
  return new Matrix4().makeRotationFromQuaternion(turn).setPosition(new Vector3().copy(position));
}

export function boundsOf(geometry: LinkGeometry): Box3 {
  if (geometry.kind === 'triangleMesh') return new Box3().setFromArray(geometry.positions);
  const half = new Vector3();
  if (geometry.kind === 'box') half.copy(geometry.halfExtents);
  else half.setScalar(geometry.radius);
  if (geometry.kind === 'cylinder') half.y = geometry.halfHeight;
  if (geometry.kind === 'capsule') half.y += geometry.halfHeight;
  return new Box3(half.clone().negate(), half);
}

export interface Survey {
  /** How far from its root its turning joints take it, in metres. */
  reach: number;
  /** The height of its lowest point, in the given configuration. */
  bottom: number;
  /** The links whose origin no joint raises or lowers, such as wheels. */
  level: string[];
  /** Those of them that no joint tilts either, such as a base. */
  upright: string[];
}

function boundsAt(robot: Robot, q: readonly number[]): Box3 {
  const bounds = new Box3(new Vector3(), new Vector3());
  for (const link of robot.links) {
    for (const { geometry, pose } of robot.linkShapes(link)) {
      const matrix = linkMatrix(robot, q, link).multiply(new Matrix4().fromArray(pose));
      bounds.union(boundsOf(geometry).applyMatrix4(matrix));
    }
  }
  return bounds;
}

export function survey(robot: Robot, q: readonly number[]): Survey {
  const { joints, links } = robot;
  const probes = Array.from({ length: PROBES }, (_, probe) =>
    joints.map((joint, i) =>
      MathUtils.lerp(...rangeOf(joint), MathUtils.seededRandom(probe * q.length + i)),
    ),
  );
  const { min, max } = boundsAt(robot, q);
  let reach = Math.max(...[...min, ...max].map(Math.abs));
  for (const probe of probes) {
    const turned = probe.map((value, i) => (joints[i].type === 'prismatic' ? q[i] : value));
    for (const link of links) {
      const { x, y, z } = robot.linkPose(turned, link).position;
      reach = Math.max(reach, Math.hypot(x, y, z));
    }
  }
  const keeps = (link: string, entries: number[]): boolean => {
    const { elements: first } = linkMatrix(robot, q, link);
    return probes.every((probe) => {
      const { elements } = linkMatrix(robot, probe, link);
      return entries.every((at) => Math.abs(elements[at] - first[at]) < UNCHANGED);
    });
  };
  const level = links.filter((link) => keeps(link, HEIGHT));
  const upright = level.filter((link) => keeps(link, TILT));
  return { reach: reach || 1, bottom: min.z, level, upright };
}
