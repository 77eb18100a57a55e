// Dynamic bodies with their pairs and joints. The scene splits into clusters, whose bodies come near
// each other, and a cluster into islands, whose bodies bear on each other.
import { Values } from '../memory/pointers';
import { Body } from './body';
import { Joint } from './joints/joint';
import { Pair } from './pair';
import { NONE, State } from './state';

/** The scene, a cluster and an island each list their members. */
export const GROUP_LEVELS = 3;

function rootOf(state: State, index: i32): i32 {
  let body = state.body(index);
  while (body.parent != index) {
    index = body.parent = state.body(body.parent).parent;
    body = state.body(index);
  }
  return index;
}

/** The lower root wins, so a root is its group's first body. */
function join(state: State, a: i32, b: i32): void {
  if (!state.body(a).isDynamic || !state.body(b).isDynamic) return;
  const rootA = rootOf(state, a);
  const rootB = rootOf(state, b);
  state.body(max(rootA, rootB)).parent = min(rootA, rootB);
}

function ownerOf(state: State, a: i32, b: i32): Body {
  return state.body(rootOf(state, state.body(a).isDynamic ? a : b));
}

/** Its lists are in the order of the state's. */
@unmanaged
export class Group {
  state: State;
  bodies: Values<i32>;
  pairs: Values<i32>;
  joints: Values<i32>;
  bodyCount: i32;
  pairCount: i32;
  jointCount: i32;

  body(index: i32): Body {
    return this.state.body(this.bodies.get(index));
  }

  pair(index: i32): Pair {
    return this.state.pair(this.pairs.get(index));
  }

  joint(index: i32): Joint {
    return this.state.joint(this.joints.get(index));
  }

  /** Takes its share of the state's scratch. */
  attach(state: State, level: i32): void {
    this.state = state;
    this.bodies = state.indices.from(
      level * (state.bodyCount + state.pairCount + state.jointCount),
    );
    this.pairs = this.bodies.from(state.bodyCount);
    this.joints = this.pairs.from(state.pairCount);
  }

  /** Lists all that the solver can act on. */
  gatherScene(): void {
    const state = this.state;
    this.bodyCount = this.pairCount = this.jointCount = 0;
    for (let i = 0; i < state.bodyCount; i++) {
      if (state.body(i).isDynamic) this.bodies.set(this.bodyCount++, i);
    }
    for (let i = 0; i < state.pairCount; i++) {
      const pair = state.pair(i);
      if (state.body(pair.a).isSensor || state.body(pair.b).isSensor) continue;
      this.pairs.set(this.pairCount++, i);
    }
    for (let i = 0; i < state.jointCount; i++) {
      const joint = state.joint(i);
      if (!state.body(joint.a).isDynamic && !state.body(joint.b).isDynamic) continue;
      this.joints.set(this.jointCount++, i);
    }
  }

  /** Links each connected part to its root, through the pairs with at least this many points. */
  split(leastPoints: i32): void {
    const state = this.state;
    for (let i = 0; i < this.bodyCount; i++) {
      const body = this.body(i);
      body.parent = this.bodies.get(i);
      body.next = body.firstPair = body.firstJoint = NONE;
    }
    for (let i = 0; i < this.pairCount; i++) {
      const pair = this.pair(i);
      if (pair.pointCount >= leastPoints) join(state, pair.a, pair.b);
    }
    for (let i = 0; i < this.jointCount; i++) join(state, this.joint(i).a, this.joint(i).b);

    for (let i = this.bodyCount - 1; i >= 0; i--) {
      const root = state.body(rootOf(state, this.bodies.get(i)));
      if (root == this.body(i)) continue;
      this.body(i).next = root.next;
      root.next = this.bodies.get(i);
    }
    for (let i = this.pairCount - 1; i >= 0; i--) {
      const pair = this.pair(i);
      if (pair.pointCount < leastPoints) continue;
      const root = ownerOf(state, pair.a, pair.b);
      pair.next = root.firstPair;
      root.firstPair = this.pairs.get(i);
    }
    for (let i = this.jointCount - 1; i >= 0; i--) {
      const joint = this.joint(i);
      const root = ownerOf(state, joint.a, joint.b);
      joint.next = root.firstJoint;
      root.firstJoint = this.joints.get(i);
    }
  }

  /** Becomes the part of a split group that has this body as its root. False if it is not one. */
  gather(root: i32): bool {
    const state = this.state;
    const first = state.body(root);
    if (first.parent != root) return false;
    this.bodyCount = this.pairCount = this.jointCount = 0;
    for (let i = root; i != NONE; i = state.body(i).next) this.bodies.set(this.bodyCount++, i);
    for (let i = first.firstPair; i != NONE; i = state.pair(i).next) {
      this.pairs.set(this.pairCount++, i);
    }
    for (let i = first.firstJoint; i != NONE; i = state.joint(i).next) {
      this.joints.set(this.jointCount++, i);
    }
    return true;
  }
}
