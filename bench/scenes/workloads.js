import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { surfaceOf } from '../peers/solidhit.js';
import { intersects } from '../../dist/index.js';
import { Random } from './random.js';

/** @import { Geometry, Scene, Workload } from '../types.js' */

// Lengths, as fractions of B's radius.
const NEAR_MISS_GAP = 1e-3;
/** First contact is found to a hundredth of the gap. */
const CONTACT_PRECISION = NEAR_MISS_GAP / 100;
/** Short enough that an approach seldom steps through a thin feature. */
const APPROACH_STEP = 0.02;
/** A frame of a coherent path moves B at most this far along an axis, and turns it by as much. */
const PATH_STEP = 0.01;

/** The path takes whichever of these sizes makes nearest to half of its frames collide. */
const PATH_SIZES = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8];

/** Ends the search in a scene where hits or misses hardly ever happen. */
const MAX_TRIES_PER_POSE = 1000;

const IDENTITY = Float64Array.from(new Matrix4().elements);

/** @param {Geometry} geometry */
function boundsOf({ positions }) {
  const box = new Box3().setFromArray(positions);
  const centre = box.getCenter(new Vector3());
  const vertex = new Vector3();
  let radius = 0;
  for (let at = 0; at < positions.length; at += 3) {
    radius = Math.max(radius, vertex.fromArray(positions, at).distanceTo(centre));
  }
  return { centre, radius, halfExtents: box.getSize(new Vector3()).multiplyScalar(0.5) };
}

/**
 * @param {Quaternion} rotation
 * @param {Vector3} position
 */
export const rigid = (rotation, position) =>
  new Matrix4().makeRotationFromQuaternion(rotation).setPosition(position);

/** Makes placements: poses of B in A's frame. */
export class Stage {
  /**
   * @param {Scene} scene
   * @param {number} seed
   */
  constructor(scene, seed) {
    this.scene = scene;
    this.random = new Random(seed);
    this.boundsA = boundsOf(scene.a);
    this.boundsB = boundsOf(scene.b);
    /** Half-extents of the box that B's centre keeps to: A's box, grown by B's radius. */
    this.reach = this.boundsA.halfExtents.clone().addScalar(this.boundsB.radius);
  }

  /**
   * @param {Quaternion} rotation
   * @param {Vector3} where B's centre, from -1 to 1 across the box of its reach.
   */
  place(rotation, where) {
    const position = where.clone().multiply(this.reach).add(this.boundsA.centre);
    return rigid(rotation, position.sub(this.boundsB.centre.clone().applyQuaternion(rotation)));
  }

  /** @param {Matrix4} placement */
  collides(placement) {
    const pose = Float64Array.from(placement.elements);
    return intersects(surfaceOf(this.scene.a), IDENTITY, surfaceOf(this.scene.b), pose);
  }

  /**
   * @param {() => Matrix4} propose
   * @param {boolean} colliding
   */
  find(propose, colliding) {
    for (let tries = 0; tries < MAX_TRIES_PER_POSE; tries++) {
      const placement = propose();
      if (this.collides(placement) === colliding) return placement;
    }
    throw new Error(`Found no ${colliding ? 'colliding' : 'free'} pose in ${this.scene.name}.`);
  }

  /**
   * Half collide. So do half of any even prefix, in an order that cannot be predicted.
   * @param {() => Matrix4} propose
   * @param {number} count
   */
  halfColliding(propose, count) {
    const placements = [];
    while (placements.length < count) {
      const hitFirst = this.random.next() < 0.5;
      placements.push(this.find(propose, hitFirst), this.find(propose, !hitFirst));
    }
    return placements.slice(0, count);
  }

  anywhere = () => this.place(this.random.rotation(), this.random.inCube());

  freePlacement() {
    return this.find(this.anywhere, false);
  }

  /** @param {Geometry} geometry */
  randomVertex({ positions, indices }) {
    return new Vector3().fromArray(positions, 3 * indices[this.random.index(indices.length)]);
  }

  /** Slides B from a free placement to its first contact, then back by the gap. */
  approach() {
    const start = this.freePlacement();
    // Aiming a vertex of B at a vertex of A makes sure of a contact on the way.
    const from = this.randomVertex(this.scene.b).applyMatrix4(start);
    const direction = this.randomVertex(this.scene.a).sub(from);
    const length = direction.length() / this.boundsB.radius;
    /** @param {number} travel In radii. */
    const after = (travel) =>
      new Matrix4().setPosition(direction.clone().multiplyScalar(travel / length)).multiply(start);

    let free = 0;
    while (free + APPROACH_STEP < length && !this.collides(after(free + APPROACH_STEP))) {
      free += APPROACH_STEP;
    }
    let touching = Math.min(free + APPROACH_STEP, length);
    while (touching - free > CONTACT_PRECISION) {
      const middle = (free + touching) / 2;
      if (this.collides(after(middle))) touching = middle;
      else free = middle;
    }
    return after(touching - NEAR_MISS_GAP);
  }

  /**
   * Carries each placement into the world, so that neither mesh rests at the identity.
   * @param {Matrix4[]} placements
   * @param {(index: number) => Matrix4} [poseOfA] Random unless given.
   * @returns {Workload}
   */
  workload(placements, poseOfA) {
    const { random, boundsA } = this;
    const randomPose = () =>
      rigid(random.rotation(), random.inCube().multiplyScalar(boundsA.radius));
    const matrices = new Float64Array(32 * placements.length);
    placements.forEach((placement, i) => {
      const pose = (poseOfA ?? randomPose)(i);
      pose.toArray(matrices, 32 * i);
      pose.multiply(placement).toArray(matrices, 32 * i + 16);
    });
    return {
      scene: this.scene,
      posesA: placements.map((_, i) => matrices.subarray(32 * i, 32 * i + 16)),
      posesB: placements.map((_, i) => matrices.subarray(32 * i + 16, 32 * i + 32)),
    };
  }
}

/**
 * Half collide.
 * @param {Scene} scene
 * @param {number} count
 */
export function randomPoses(scene, count) {
  const stage = new Stage(scene, 1);
  return stage.workload(stage.halfColliding(stage.anywhere, count));
}

/**
 * Random poses of which none collides.
 * @param {Scene} scene
 * @param {number} count
 */
export function freePoses(scene, count) {
  const stage = new Stage(scene, 4);
  return stage.workload(Array.from({ length: count }, () => stage.freePlacement()));
}

/**
 * None collides.
 * @param {Scene} scene
 * @param {number} count
 */
export function nearMisses(scene, count) {
  const stage = new Stage(scene, 2);
  return stage.workload(
    Array.from({ length: count }, () => stage.find(() => stage.approach(), false)),
  );
}

/**
 * B tumbles along a Lissajous curve through A, while A turns and drifts.
 * @param {Scene} scene
 * @param {number} count
 */
export function coherentPath(scene, count) {
  const stage = new Stage(scene, 3);
  const step = PATH_STEP * stage.boundsB.radius;
  const phasePerFrame = step / Math.max(...stage.reach.toArray());
  const [axisA, axisB] = [stage.random.inCube().normalize(), stage.random.inCube().normalize()];
  /** @type {(axis: Vector3, frame: number) => Quaternion} */
  const turn = (axis, frame) => new Quaternion().setFromAxisAngle(axis, frame * PATH_STEP);

  /** @param {number} size The share of B's reach that the curve spans. */
  const pathOf = (size) =>
    Array.from({ length: count }, (_, frame) => {
      const phase = frame * phasePerFrame;
      // The frequencies' ratios are irrational, so the curve never repeats.
      const where = [1, 1 / Math.sqrt(2), 1 / Math.sqrt(3)].map((rate) => Math.sin(rate * phase));
      return stage.place(turn(axisB, frame), new Vector3().fromArray(where).multiplyScalar(size));
    });

  // At full size the curve lingers in the corners, far from A.
  const { placements } = PATH_SIZES.map(pathOf)
    .map((placements) => {
      const hits = placements.filter((placement) => stage.collides(placement)).length;
      return { placements, imbalance: Math.abs(hits - count / 2) };
    })
    .reduce((best, path) => (path.imbalance < best.imbalance ? path : best));
  return stage.workload(placements, (frame) =>
    rigid(turn(axisA, frame), axisA.clone().multiplyScalar(frame * step)),
  );
}

/**
 * @param {Workload} workload
 * @param {number} count
 * @returns {Workload}
 */
export function prefixOf({ scene, posesA, posesB }, count) {
  return { scene, posesA: posesA.slice(0, count), posesB: posesB.slice(0, count) };
}
