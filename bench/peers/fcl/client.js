import { memoize } from '../../memoize.js';
import { NativeProgram } from '../native/program.js';

/** @import { Answer, Contestant, Geometry, Query, Workload } from '../../types.js' */

/** The running FCL program. server.cpp lists its commands. */
export class Fcl extends NativeProgram {
  /** @type {(geometry: Geometry) => Promise<{ id: number, byteLength: number }>} */
  modelOf = memoize(async ({ positions, indices }) => {
    const vertexCount = positions.length / 3;
    const [id, byteLength] = await this.send('add-mesh', [vertexCount], positions, indices);
    return { id, byteLength };
  });

  /**
   * Query commands run on the workload that was set last.
   * @param {Workload} workload
   */
  async setWorkload({ scene, posesA, posesB }) {
    const ids = [(await this.modelOf(scene.a)).id, (await this.modelOf(scene.b)).id];
    const matrices = posesA.flatMap((poseA, i) => [...poseA, ...posesB[i]]);
    await this.send('set-workload', ids, matrices);
  }
}

/**
 * Valid until another workload is set.
 * @param {Fcl} fcl
 * @param {Query} query
 * @param {Workload} workload
 * @returns {Promise<Contestant>}
 */
export async function fclContestant(fcl, query, workload) {
  await fcl.setWorkload(workload);
  const maxPairs = query === 'intersects' ? 1 : Infinity;
  return {
    time: async (passes) => (await fcl.send('time-collide', [maxPairs, passes]))[0],
    async answers() {
      const reply = await fcl.send('list-collide', [maxPairs]);
      /** @type {Answer[]} */
      const answers = [];
      for (let at = 0; at < reply.length; at += 1 + 2 * reply[at]) {
        const pairs = reply.subarray(at + 1, at + 1 + 2 * reply[at]);
        answers.push(query === 'intersects' ? pairs.length > 0 : pairs);
      }
      return answers;
    },
  };
}
