import { figure, printTable, printTarget, whole } from '../measure/report.js';
import { rapierStage, solidhitStage } from '../peers/rigid-bodies.js';
import { bodyScenes, SCENE_NAMES } from '../scenes/rigid-bodies.js';

/** @import { BodyScene } from '../scenes/rigid-bodies.js' */
/** @import { Run } from '../types.js' */

/** The first is slowed by compilation. */
const LEAST_RUNS = 2;

export const title = 'Scenes of rigid bodies';

/**
 * Both libraries are deterministic, so each step does the same work in every run.
 * @param {BodyScene} scene
 * @param {typeof rapierStage} create
 * @param {Float64Array} least Each step's least time so far.
 */
function play(scene, create, least) {
  const stage = create(scene);
  for (let i = 0; i < scene.steps; i++) {
    const start = performance.now();
    stage.step();
    least[i] = Math.min(least[i], performance.now() - start);
  }
  const moved = stage.placements().filter((_, i) => !scene.pieces[i].fixed);
  stage.dispose();
  const kept = moved.map(({ position }) => position.y).filter((y) => y > scene.lowest);
  return {
    mean: least.reduce((sum, ms) => sum + ms) / scene.steps,
    worst: Math.max(...least),
    lost: moved.length - kept.length,
    height: kept.reduce((sum, y) => sum + y, 0) / kept.length,
  };
}

/**
 * @param {BodyScene} scene
 * @param {number} seconds
 */
function compare(scene, seconds) {
  const stages = [solidhitStage, rapierStage];
  const least = stages.map(() => new Float64Array(scene.steps).fill(Infinity));
  const end = performance.now() + 1000 * seconds;
  for (let run = 1; ; run++) {
    const [ours, theirs] = stages.map((create, i) => play(scene, create, least[i]));
    if (run >= LEAST_RUNS && performance.now() > end) return { name: scene.name, ours, theirs };
  }
}

/** @param {Run} run */
export function measure({ seconds }) {
  const results = bodyScenes().map((scene) => compare(scene, seconds));
  printTable(
    results.flatMap(({ name, ours, theirs }) =>
      [ours, theirs].map(({ mean, worst, lost, height }, i) => ({
        Scene: i === 0 ? name : '',
        Library: ['solidhit', 'Rapier, SIMD'][i],
        'Mean step, ms': figure(mean),
        'Worst step, ms': figure(worst),
        'Fallen out': whole(lost),
        'Mean height': figure(height),
      })),
    ),
  );
  /** @param {'mean' | 'worst'} key */
  const ratios = (key) =>
    new Map(results.map(({ name, ours, theirs }) => [name, ours[key] / theirs[key]]));
  printTarget("a mean step no longer than Rapier's", SCENE_NAMES, ratios('mean'), {
    each: (ratio) => ratio <= 1,
  });
  printTarget("no step over twice Rapier's worst", SCENE_NAMES, ratios('worst'), {
    each: (ratio) => ratio <= 2,
  });
}
