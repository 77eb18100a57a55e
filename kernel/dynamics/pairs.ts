// Carries pairs over from step to step, and reports those that begin or cease to touch.
import { ORIGIN } from '../math/vec3';
import { addressOf, Structs } from '../memory/pointers';
import { Body } from './body';
import { castPaths, MISSES, OVERLAPS } from './ccd/paths';
import { overlapNow } from './contact-search';
import { Pair, PAIR_BYTES, POINT_BYTES, unknownPair } from './pair';
import { NONE, State } from './state';

@unmanaged
export class Touch {
  a: i32;
  b: i32;
  /** 1 if they began to touch, and 0 if they ceased. */
  began: i32;
}

/** In whole SIMD rows. `memory.copy` leaves WebAssembly, which costs more than so short a copy. */
function copyRows(to: usize, from: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) v128.store(to + at, v128.load(from + at));
}

function report(state: State, pair: Pair, isTouching: i32): void {
  if (pair.wasTouching == isTouching) return;
  const touch = changetype<Structs<Touch>>(state.touches).at(state.touchCount++);
  touch.a = pair.a;
  touch.b = pair.b;
  touch.began = pair.wasTouching = isTouching;
}

/** Makes a pair of each candidate, from the old one if there is one. */
export function mergePairs(state: State): void {
  unknownPair.margin = -1;
  unknownPair.flushWith = NONE;
  state.pointCount = 0;
  state.pairCount = state.candidateCount;
  let cursor = 0;
  for (let i = 0; i < state.pairCount; i++) {
    const a = state.candidates.get(2 * i);
    const b = state.candidates.get(2 * i + 1);
    let old = unknownPair;
    for (; cursor < state.oldPairCount; cursor++) {
      const next = state.oldPair(cursor);
      if (next.a > a || (next.a == a && next.b > b)) break;
      if (next.a == a && next.b == b) old = next;
      else report(state, next, 0);
    }
    const pair = state.pair(i);
    copyRows(addressOf(pair), addressOf(old), PAIR_BYTES);
    pair.a = a;
    pair.b = b;
    pair.isSwept = 0;
    pair.room = 0;
    pair.firstPoint = state.pointCount;
    state.pointCount += pair.pointCount;
    copyRows(
      addressOf(state.point(pair, 0)),
      state.oldPoints + <usize>old.firstPoint * POINT_BYTES,
      <usize>old.pointCount * POINT_BYTES,
    );
  }
  for (; cursor < state.oldPairCount; cursor++) report(state, state.oldPair(cursor), 0);
}

/** A body that passed right through a sensor counts as in it until the next step. */
function isSensed(pair: Pair, a: Body, b: Body): bool {
  if (overlapNow(a, b)) return true;
  if (pair.wasTouching) return false;
  const time = castPaths(a, b, 0, ORIGIN, 1);
  return time != MISSES && time != OVERLAPS && time > 0 && time < 1;
}

/** The bodies are where they end the step. True if a sensor must be looked at again. */
export function reportTouches(state: State): bool {
  let isUnsettled = false;
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    const a = state.body(pair.a);
    const b = state.body(pair.b);
    if ((a.isSensor || b.isSensor) && (a.hasMoved || b.hasMoved || pair.margin < 0)) {
      pair.isTouching = i32(isSensed(pair, a, b));
      // One that has just begun is looked at again, even if nothing moves.
      pair.margin = pair.isTouching > pair.wasTouching ? -1 : 0;
      if (pair.margin < 0) isUnsettled = true;
    }
    report(state, pair, pair.isTouching);
  }
  return isUnsettled;
}

/** For a body that has been moved, changed or removed: drops its points, and wakes what it touched. */
export function forgetContacts(state: State, index: i32): void {
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (pair.a != index && pair.b != index) continue;
    if (pair.pointCount > 0) state.body(pair.a + pair.b - index).wake();
    pair.pointCount = pair.wasPressed = pair.isTouching = 0;
    pair.margin = -1;
  }
}

/** For a body that is being removed. */
export function endTouches(state: State, index: i32): void {
  state.touchCount = 0;
  for (let i = 0; i < state.pairCount; i++) {
    const pair = state.pair(i);
    if (pair.a != index && pair.b != index) continue;
    report(state, pair, 0);
    pair.unevenFor = pair.meanRollSpeed = 0;
    pair.meanRoll.copy(pair.lastNormal.set(0, 0, 0));
  }
}
