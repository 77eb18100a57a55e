// Takes a cluster through a step. Contacts are found once for each collision step, and a cluster
// takes several while they change too fast for one, as where a chain whips or a spinning body lands.
import { Affine } from '../math/affine';
import { Static } from '../memory/pointers';
import { Body } from './body';
import { foresee, recordPath, safeTravel, travelOf, turnOf } from './ccd/paths';
import { finishPath, sweepCluster } from './ccd/tunnelling';
import { collide, roomOf } from './collide';
import { MOST_FOUND } from './contact-search';
import { Group } from './group';
import { Pair } from './pair';
import { smoothSeams } from './seams';
import { isAwake, sleepIfStill } from './sleep';
import { advance } from './solver/advance';
import { Island } from './solver/island';
import { State } from './state';

export enum Progress {
  Done,
  /** This and the next ask the runtime for memory, and to call again. */
  NeedsRoom,
  /** It is the first deep overlap of a mesh, whose hull takes memory. */
  NeedsHulls,
  Overflowed,
}

const MOST_COLLISION_STEPS: f64 = 16;

/** The collision steps of one cluster visit no more pairs than this in all, unless there is one. */
const MOST_VISITS: f64 = 512;

/** In radians: the most that a body near another should turn in a collision step. */
const MOST_TURN: f64 = 0.12;

/** In a larger cluster, bodies that one stop throws together are left to `undoOverlap`. */
const MOST_WARY_PAIRS = 256;

const island = Static.of<Island>();
const start = Static.of<Affine>();

/** Puts a kinematic body at a share of its whole path, and lays out the next so many seconds. */
function placeDriver(body: Body, time: f64, duration: f64): void {
  if (!body.isDriver) return;
  const whole = body.wholePath;
  body.centre.addScaled(whole.start, whole.shift, time);
  whole.rotationAt(body.rotation, time);
  body.orient();
  body.poseIn(body.pose, body.frame);
  foresee(body, duration);
}

@unmanaged
export class Cluster extends Group {
  private stepCount: i32;
  private step: i32;
  /** How many pairs have their points for this collision step. */
  private collided: i32;

  /** Call it once gathered. The paths have been foreseen for the whole step. */
  begin(): void {
    for (let i = 0; i < this.bodyCount; i++) this.body(i).isAdvanced = 1;
    for (let i = 0; i < this.pairCount; i++) {
      const pair = this.pair(i);
      if (this.state.body(pair.a).hasMoved || this.state.body(pair.b).hasMoved) pair.isTouching = 0;
    }
    this.stepCount = this.countCollisionSteps();
    this.step = this.collided = 0;
    this.state.duration = this.state.stepDuration / this.stepCount;
    if (this.stepCount > 1) this.foreseeCollisionStep();
  }

  /** Goes on from where it last stopped. */
  advance(): Progress {
    const state = this.state;
    while (this.step < this.stepCount) {
      for (; this.collided < this.pairCount; this.collided++) {
        if (state.pointCount + 2 * MOST_FOUND > state.capacity) return Progress.NeedsRoom;
        state.waitingPair = this.pairs.get(this.collided);
        const isWary = this.pairCount <= MOST_WARY_PAIRS;
        if (!collide(state, this.pair(this.collided), isWary)) return Progress.NeedsHulls;
      }
      if (state.impactCount + this.pairCount > state.capacity) return Progress.NeedsRoom;
      this.solveIslands(state);
      for (let i = 0; i < this.bodyCount; i++) {
        if (!this.body(i).isInRange) return Progress.Overflowed;
      }
      this.step++;
      this.collided = 0;
      if (this.stepCount > 1) this.endCollisionStep();
    }
    return Progress.Done;
  }

  /** Spin about an axis of symmetry, or in the open, changes no contact unless it whips a joint about. */
  private turnOfPair(pair: Pair, a: Body, b: Body): f64 {
    if (this.jointCount > 0) return max(a.isBall ? 0 : a.path.angle, b.isBall ? 0 : b.path.angle);
    const turn = max(turnOf(a, a.path), turnOf(b, b.path));
    return turn > MOST_TURN && roomOf(pair, a, b) > travelOf(a, b) ? 0 : turn;
  }

  private countCollisionSteps(): i32 {
    const most = min(floor(MOST_VISITS / this.pairCount), MOST_COLLISION_STEPS);
    let count: f64 = 1;
    for (let i = 0; i < this.pairCount && count < most; i++) {
      const pair = this.pair(i);
      const a = this.state.body(pair.a);
      const b = this.state.body(pair.b);
      count = max(count, this.turnOfPair(pair, a, b) / MOST_TURN);
      if ((a.isConvex && b.isConvex) || pair.pointCount == 0) continue;
      count = max(count, travelOf(a, b) / safeTravel(a, b));
    }
    return <i32>max(min(ceil(count), most), 1);
  }

  private solveIslands(state: State): void {
    smoothSeams(this);
    this.split(1);
    island.attach(state, 2);
    for (let root = 0; root < this.bodyCount; root++) {
      if (!island.gather(this.bodies.get(root)) || !isAwake(island)) continue;
      for (let i = 0; i < island.bodyCount; i++) {
        island.body(i).isAsleep = 0;
        island.body(i).hasMoved = 1;
      }
      advance(island);
      sleepIfStill(island);
      for (let i = 0; i < island.bodyCount; i++) recordPath(island.body(i));
    }
  }

  /** Kinematic bodies are shared by clusters, so each brings them to its own time. */
  private placeDrivers(time: f64, duration: f64): void {
    const state = this.state;
    for (let i = 0; i < this.pairCount; i++) {
      placeDriver(state.body(this.pair(i).a), time, duration);
      placeDriver(state.body(this.pair(i).b), time, duration);
    }
    for (let i = 0; i < this.jointCount; i++) {
      placeDriver(state.body(this.joint(i).a), time, duration);
      placeDriver(state.body(this.joint(i).b), time, duration);
    }
  }

  private foreseeCollisionStep(): void {
    for (let i = 0; i < this.bodyCount; i++) foresee(this.body(i), this.state.duration);
    this.placeDrivers(<f64>this.step / this.stepCount, this.state.duration);
  }

  /** After the last, each path is the chord of the whole step, for the sweeps against other clusters. */
  private endCollisionStep(): void {
    sweepCluster(this);
    for (let i = 0; i < this.bodyCount; i++) {
      if (this.body(i).hasMoved) finishPath(this.body(i), this.state.duration);
    }
    if (this.step < this.stepCount) {
      this.foreseeCollisionStep();
      return;
    }
    this.placeDrivers(0, this.state.stepDuration);
    for (let i = 0; i < this.pairCount; i++) this.pair(i).isSwept = 1;
    for (let i = 0; i < this.bodyCount; i++) {
      const body = this.body(i);
      body.bend = body.halt = 1;
      body.path.begin(body.wholePath.start, body.wholePath);
      body.path.end(body.centre, body.rotation);
      // The broad phase grows a box from the pose at the start of the step.
      if (body.hasMoved) body.poseIn(body.pose, body.frameAt(start, 0));
    }
  }
}
