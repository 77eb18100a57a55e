// An island sleeps when all of its bodies have either stopped, or only rattle on the spot.
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Body, Level } from './body';
import { Group } from './group';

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
  const pace = body.centre.distanceTo(body.path.start) / duration;
  const still = body.isSupported ? min(STILL_RADII * body.radius, STILL_FALL * body.pull) : 0;
  if (max(speed, pace) > max(still, STOPPED_RADII * body.radius)) body.stillFor = 0;
  else if (speed <= max(body.speed, JITTER * still)) body.stillFor += duration;
  body.speed = speed;
  return body.stillFor >= TIME_TO_SLEEP;
}

function rattles(body: Body, duration: f64): bool {
  const stay = body.stay;
  if (stay.time == 0) stay.turn.copy(stay.set(0, 0, 0));
  stay.add(stay, shift.subtract(body.centre, body.path.start));
  stay.turn.add(stay.turn, body.turned);
  const room = min(RATTLE_RADII * body.radius, (body.pull * RATTLE_FALL * RATTLE_FALL) / 2);
  const stays = body.isSupported && stay.length() + stay.turn.length() * body.radius < room;
  stay.time = stays ? stay.time + duration : 0;
  return stay.time >= RATTLE_TIME;
}

export function isAwake(island: Group): bool {
  for (let i = 0; i < island.bodyCount; i++) if (!island.body(i).isAsleep) return true;
  return false;
}

export function sleepIfStill(island: Group): void {
  const duration = island.state.duration;
  let isRestless = false;
  for (let i = 0; i < island.jointCount; i++) {
    if (island.joint(i).isDriven) isRestless = true;
  }
  for (let i = 0; i < island.bodyCount; i++) {
    const body = island.body(i);
    // A pendulum's small swings are no rattle.
    const isRattling = island.jointCount == 0 && rattles(body, duration);
    if (!hasStopped(body, duration) && !isRattling) isRestless = true;
  }
  for (let i = 0; i < island.bodyCount && !isRestless; i++) {
    island.body(i).isAsleep = 1;
    island.body(i).motion(Level.Velocity).clear();
  }
}
