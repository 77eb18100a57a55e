// Contacts are found once for each part of a step. A small scene can afford more parts while its
// contacts change too fast for that, as where a chain whips or a spinning body lands.
import { Body } from './body';
import { safeTravel, travelOf } from './ccd/paths';
import { State } from './state';

const MOST_PARTS: f64 = 16;

/** A step may visit this many candidates in all. Each body costs a share of one. */
const WORK: f64 = 512;
const BODY_WORK: f64 = 0.25;

/** In radians: the most that a body near another should turn in a part. */
const MOST_TURN: f64 = 0.12;

function turnOf(body: Body): f64 {
  return body.isBall ? 0 : body.firstLeg.angle;
}

/** The paths have been foreseen, and the candidates found, for the whole step. */
export function countParts(state: State): i32 {
  const most = min(floor(WORK / (state.candidateCount + BODY_WORK * state.bodyCount)), MOST_PARTS);
  let parts: f64 = 1;
  for (let i = 0; i < state.candidateCount && parts < most; i++) {
    const indexA = state.candidates.get(2 * i);
    const indexB = state.candidates.get(2 * i + 1);
    const a = state.body(indexA);
    const b = state.body(indexB);
    parts = max(parts, max(turnOf(a), turnOf(b)) / MOST_TURN);
    if ((a.isConvex && b.isConvex) || state.findPair(indexA, indexB).pointCount == 0) continue;
    parts = max(parts, travelOf(a, b) / safeTravel(a, b));
  }
  return <i32>max(min(ceil(parts), most), 1);
}
