import { delimiter, join, resolve } from 'node:path';
import { compilePeer, outputOf } from '../native/compile.js';
import { NativeProgram } from '../native/program.js';

/** @import { RobotFiles } from '../../scenes/robots.js' */
/** @import { Robot } from '../../solidhit.js' */

/** In the order of server.cpp. */
const CALLS = /** @type {const} */ (['collides', 'collidesCulled', 'distance', 'distanceCulled']);
/** With -march=native, Eigen would align its memory otherwise than in the packaged libraries. */
const FLAGS = ['-std=c++17', '-O2', '-DNDEBUG', '-Wno-deprecated-declarations'];
/** What Pinocchio's CMake targets have and its pkg-config file lacks. */
const UNLISTED = [
  '-DPINOCCHIO_WITH_HPP_FCL',
  '-DCOAL_DISABLE_HPP_FCL_WARNINGS',
  '-DBOOST_MPL_LIMIT_LIST_SIZE=30',
  '-DBOOST_MPL_LIMIT_VECTOR_SIZE=30',
  '-lpinocchio_collision',
];

/** @param {string[]} args */
function pkgConfig(...args) {
  const prefix = process.env.PINOCCHIO_PREFIX;
  if (!prefix) return outputOf('pkg-config', ...args);
  const folders = ['lib', 'share'].map((folder) => join(resolve(prefix), folder, 'pkgconfig'));
  return outputOf('env', `PKG_CONFIG_PATH=${folders.join(delimiter)}`, 'pkg-config', ...args);
}

/** @returns {import('../native/compile.js').Build} */
export function compilePinocchio() {
  const [pinocchio, coal] = ['pinocchio', 'coal'].map((name) => pkgConfig('--modversion', name));
  if (!pinocchio || !coal) {
    return { missing: 'pkg-config does not find pinocchio and coal (set PINOCCHIO_PREFIX)' };
  }
  const listed = pkgConfig('--cflags', '--libs', 'pinocchio', 'coal')?.match(/\S+/g) ?? [];
  // As a flag it is in the cache's key, so a program never outlives the place of its libraries.
  const runPath = `-Wl,-rpath,${pkgConfig('--variable=libdir', 'pinocchio')}`;
  const version = `${pinocchio} with Coal ${coal}`;
  return compilePeer('pinocchio', version, () => [...UNLISTED, ...listed], [...FLAGS, runPath]);
}

/** @param {readonly string[]} lines */
const bytesOf = (lines) => Buffer.from(lines.join('\n'));

/** The running Pinocchio program. server.cpp lists its commands. */
export class Pinocchio extends NativeProgram {
  /**
   * It reads the URDF and the meshes itself.
   * @param {RobotFiles} files
   * @param {Robot} robot Gives the order of the joints, and the pairs to check.
   */
  async setRobot({ urdf, pathOf }, { joints, pairs }) {
    const located = urdf.replace(
      /package:\/\/[^"]+\.(stl|dae|obj)/gi,
      (to) => `file://${pathOf(to)}`,
    );
    await this.send('set-robot', bytesOf([located]));
    await this.send('set-joints', bytesOf(joints.map(({ name }) => name)));
    await this.send('set-pairs', bytesOf(pairs.flat()));
  }

  /** @param {Float64Array[]} configurations */
  async setConfigurations(configurations) {
    await this.send('set-configurations', ...configurations);
  }

  /** @param {(typeof CALLS)[number]} name */
  contestant(name) {
    const call = CALLS.indexOf(name);
    return {
      time: async (/** @type {number} */ passes) => (await this.send('time', [call, passes]))[0],
      answers: () => this.send('list', [call]),
    };
  }
}
