import { CLASH_JOBS } from '../clash/pooled/jobs.js';
import { SHAPE_JOBS } from '../workers/shape-jobs.js';

/** Everything that a pool's worker can be asked to do. */
export const JOBS = { ...SHAPE_JOBS, ...CLASH_JOBS };
