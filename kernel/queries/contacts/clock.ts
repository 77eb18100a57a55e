/** The kernel's only import: milliseconds, as performance.now() gives them. */
declare function now(): f64;

/** Between two looks at the clock: about 100 microseconds. */
const STEPS_PER_LOOK = 32;

let deadline: f64 = Infinity;
let steps = 0;
let isLate = false;

export function setDeadline(time: f64): void {
  deadline = time;
  steps = 0;
  isLate = false;
}

/** Whether the last look at the clock found the deadline passed. */
export function hasTimedOut(): bool {
  return isLate;
}

export function isPastDeadline(): bool {
  if (deadline != Infinity && !isLate) isLate = now() >= deadline;
  return isLate;
}

/** Counts a small step of work, and returns whether there is time for it. */
export function takeStep(): bool {
  return ++steps % STEPS_PER_LOOK == 0 ? !isPastDeadline() : !isLate;
}
