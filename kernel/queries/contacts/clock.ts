/** The kernel's only import: milliseconds, as performance.now() gives them. */
declare function now(): f64;

/** Between two looks at the clock: about 100 microseconds. */
const STEPS_PER_LOOK = 32;

let deadline: f64 = Infinity;
let steps = 0;

export let hasTimedOut = false;

export function setDeadline(time: f64): void {
  deadline = time;
  steps = 0;
  hasTimedOut = false;
}

export function isPastDeadline(): bool {
  if (deadline != Infinity && !hasTimedOut) hasTimedOut = now() >= deadline;
  return hasTimedOut;
}

/** Counts a small step of work, and returns whether there is time for it. */
export function takeStep(): bool {
  return ++steps % STEPS_PER_LOOK == 0 ? !isPastDeadline() : !hasTimedOut;
}
