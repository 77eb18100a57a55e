export const EXIT_CLEAR = 0;
export const EXIT_CLASH = 1;
export const EXIT_COULD_NOT_RUN = 2;

/** A reason not to run, worded for the user. */
export class Refusal extends Error {}
