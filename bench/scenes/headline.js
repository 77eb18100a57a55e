// The three workloads that every peer runs, in Node and in Chromium.
import { nearMisses, randomPoses } from './workloads.js';

/**
 * @import { Query, Scene, Workload } from '../types.js'
 * @typedef {object} Headline
 * @property {string} name
 * @property {Query} query
 * @property {(scene: Scene, poses?: number) => Workload} workloadOf
 */

const DENSE_TRIANGLES = 50_000;

/**
 * A pose of a dense mesh takes milliseconds, so fewer are as far beyond a branch predictor.
 * @param {Scene} scene
 */
const posesForPairs = ({ a }) => (a.indices.length / 3 < DENSE_TRIANGLES ? 1000 : 250);

/** @type {Record<string, Headline>} */
export const HEADLINES = {
  random: {
    name: 'Random poses',
    query: 'intersects',
    workloadOf: (scene, poses = 4000) => randomPoses(scene, poses),
  },
  near: {
    name: 'Near misses',
    query: 'intersects',
    workloadOf: (scene, poses = 1000) => nearMisses(scene, poses),
  },
  pairs: {
    name: 'All triangle pairs',
    query: 'pairs',
    workloadOf: (scene, poses = posesForPairs(scene)) => randomPoses(scene, poses),
  },
};
