// An island sleeps when all of its bodies have either stopped, or only rattle on the spot.
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Body } from './body';
import { NONE, State } from './state';

/** In seconds. */
const TIME_TO_SLEEP: f64 = 0.5;

/** A supported body is still below this many radii a second, and this many seconds of its fall. */
const STILL_RADII: f64 = 0.02;
const STILL_FALL: f64 = 2e-3;

/** Below this share of that, speed is the noise of the solver. */
const JITTER: f64 = 0.02;

/** Any other must truly have stopped, or sleep would take its momentum. */
const STOPPED_RADII: f64 = 1e-9;

/** A body rattles if for this many seconds it stays within so many radii, and a fall of so long. */
const RATTLE_TIME: f64 = 2;
const RATTLE_RADII: f64 = 0.01;
const RATTLE_FALL: f64 = 0.025;

const shift = Static.of<Vec3>();

/** Counts the time for which a body is almost still, but not that in which it gathers speed. */
function hasStopped(body: Body, duration: f64): bool {
  const speed = body.velocity.length() + body.spin.length() * body.radius;
  const pace = body.centre.distanceTo(body.firstLeg.start) / duration;
  const still = body.isSupported ? min(STILL_RADII * body.radius, STILL_FALL * body.pull) : 0;
  if (max(speed, pace) > max(still, STOPPED_RADII * body.radius)) body.stillFor = 0;
  else if (speed <= max(body.speed, JITTER * still)) body.stillFor += duration;
  body.speed = speed;
  return body.stillFor >= TIME_TO_SLEEP;
}

function rattles(body: Body, duration: f64): bool {
  const stay = body.stay;
  if (stay.time == 0) stay.turn.copy(stay.set(0, 0, 0));
  stay.add(stay, shift.subtract(body.centre, body.firstLeg.start));
  stay.turn.add(stay.turn, body.turned);
  const room = min(RATTLE_RADII * body.radius, (body.pull * RATTLE_FALL * RATTLE_FALL) / 2);
  const stays = body.isSupported && stay.length() + stay.turn.length() * body.radius < room;
  stay.time = stays ? stay.time + duration : 0;
  return stay.time >= RATTLE_TIME;
}

export function isAwake(state: State, root: i32): bool {
  for (let i = root; i != NONE; i = state.body(i).next) if (!state.body(i).isAsleep) return true;
  return false;
}

export function sleepIfStill(state: State, root: i32): void {
  // A pendulum's small swings are no rattle.
  const isHinged = state.body(root).firstHinge != NONE;
  let isRestless = false;
  for (let i = root; i != NONE; i = state.body(i).next) {
    const body = state.body(i);
    const isRattling = !isHinged && rattles(body, state.duration);
    if (!hasStopped(body, state.duration) && !isRattling) isRestless = true;
  }
  for (let i = root; i != NONE && !isRestless; i = state.body(i).next) {
    const body = state.body(i);
    body.isAsleep = 1;
    body.velocity.set(0, 0, 0);
    body.spin.set(0, 0, 0);
  }
}
