// The stages of a step, in order. Between them, the runtime runs the broad phase and finds memory.
import { Static } from '../memory/pointers';
import { BodyType } from './body';
import { coverForeseenPath, coverPath, foresee } from './ccd/paths';
import { finishPath, sweepCandidates } from './ccd/tunnelling';
import { Cluster, Progress } from './cluster';
import { Group } from './group';
import { measureJoint } from './joints/dispatch';
import { mergePairs, reportTouches } from './pairs';
import { State } from './state';
import { MARGIN } from './tolerances';

/** A body's box is not grown again for less than this share of its size: too little to tunnel in. */
const STRAY: f64 = 0.25 + MARGIN;

const scene = Static.of<Group>();
const cluster = Static.of<Cluster>();

/** Which of the scene's bodies is the next that may be a cluster's root. */
let nextRoot = 0;

/** Foresees every path. False when nothing can move. */
export function begin(state: State): bool {
  let isActive = false;
  state.impactCount = state.touchCount = state.brokenCount = 0;
  for (let i = 1; i < state.bodyCount; i++) {
    const body = state.body(i);
    if (body.type == BodyType.Vacant) continue;
    if (body.isDynamic) {
      const acceleration = body.acceleration.scale(state.gravity, body.gravityScale);
      body.pull = acceleration.addScaled(acceleration, body.force, body.inverseMass).length();
    }
    const speed = body.velocity.taxicab() + body.spin.taxicab();
    body.hasMoved = i32(body.isDynamic ? !body.isAsleep : speed > 0);
    if (body.hasMoved) isActive = true;
    body.isAdvanced = body.hasStrayed = 0;
    foresee(body, state.stepDuration);
    coverForeseenPath(body, state.stepDuration);
    body.wholePath.begin(body.centre, body.rotation);
    body.wholePath.shift.copy(body.path.shift);
    body.wholePath.turn.copy(body.path.turn);
  }
  for (let i = 0; i < state.jointCount; i++) {
    const joint = state.joint(i);
    joint.impulse.set(0, 0, 0);
    if (state.body(joint.a).isDriver) state.body(joint.b).wake();
    if (state.body(joint.b).isDriver) state.body(joint.a).wake();
  }
  return isActive;
}

/** The candidates have been found. */
export function findClusters(state: State): void {
  mergePairs(state);
  scene.attach(state, 0);
  scene.gatherScene();
  scene.split(0);
  cluster.attach(state, 1);
  cluster.bodyCount = nextRoot = 0;
}

/** Goes on from where it last stopped. */
export function advanceClusters(): Progress {
  for (; nextRoot < scene.bodyCount; nextRoot++) {
    if (cluster.bodyCount == 0) {
      if (scene.body(nextRoot).isAdvanced || !cluster.gather(scene.bodies.get(nextRoot))) continue;
      cluster.begin();
    }
    const progress = cluster.advance();
    if (progress != Progress.Done) return progress;
    cluster.bodyCount = 0;
  }
  return Progress.Done;
}

/** Grows the boxes of the bodies that have left them. True if the candidates must be found again. */
export function coverStrays(state: State): bool {
  let hasStrayed = false;
  for (let i = 1; i < state.bodyCount; i++) {
    const body = state.body(i);
    if (!body.isDynamic || !body.hasMoved || !coverPath(body, 0, STRAY * body.size)) continue;
    body.hasStrayed = 1;
    hasStrayed = true;
  }
  return hasStrayed;
}

/** True if a kinematic body has carried another off, whose path may need other candidates. */
export function sweep(state: State): bool {
  sweepCandidates(scene);
  for (let i = 1; i < state.bodyCount; i++) if (state.body(i).isCarried) return true;
  return false;
}

/** Puts every body where it ends the step. True if a sensor must be looked at again. */
export function finish(state: State): bool {
  for (let i = 1; i < state.bodyCount; i++) {
    const body = state.body(i);
    if (body.type == BodyType.Vacant || !body.hasMoved) continue;
    if (!body.isDynamic) body.moveTo(1);
    finishPath(body, state.stepDuration);
  }
  for (let i = 0; i < state.jointCount; i++) {
    const joint = state.joint(i);
    const a = state.body(joint.a);
    const b = state.body(joint.b);
    if (!a.hasMoved && !b.hasMoved) continue;
    measureJoint(joint, a, b);
    joint.force = joint.impulse.length() / state.stepDuration;
    if (joint.force > joint.breakForce) state.brokenCount++;
  }
  return reportTouches(state);
}
