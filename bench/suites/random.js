import { compareHeadline } from '../measure/comparison.js';
import { HEADLINES } from '../scenes/headline.js';

export const title = HEADLINES.random.name;

/** @param {import('../types.js').Run} run */
export const measure = (run) => compareHeadline(run, HEADLINES.random);
