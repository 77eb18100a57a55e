import { spawnSync } from 'node:child_process';
import { COMPILER, compilePeer } from '../native/compile.js';
import { NativeProgram } from '../native/program.js';

/** @import { Geometry, RayPeer } from '../../types.js' */

/** In the order of server.cpp. */
const CALLS = ['rtcIntersect1', 'rtcIntersect1M', 'rtcIntersect16'];
const QUALITIES = ['medium', 'high'];

/** @returns {import('../native/compile.js').Build} */
export function compileEmbree() {
  // Embree has no pkg-config file, so the preprocessor is asked.
  const { status, stdout } = spawnSync(COMPILER, ['-E', '-P', '-x', 'c++', '-'], {
    input: '#include <embree3/rtcore_config.h>\nRTC_VERSION_STRING',
    encoding: 'utf8',
  });
  if (status !== 0) return { missing: `${COMPILER} does not find embree3 (install libembree-dev)` };
  return compilePeer('embree', stdout.trim().replaceAll('"', ''), () => ['-lembree3']);
}

/**
 * The running Embree program. server.cpp lists its commands.
 * @implements {RayPeer}
 */
export class Embree extends NativeProgram {
  /** @param {{ binary: string, version: string }} build */
  constructor({ binary, version }) {
    super(binary);
    this.name = `Embree ${version}, native`;
  }

  /**
   * @param {Geometry} geometry
   * @param {Float32Array} rays
   */
  async contestants({ positions, indices }, rays) {
    await this.send('set-mesh', [positions.length], positions, indices);
    await this.send('set-rays', rays);
    return QUALITIES.flatMap((quality, q) =>
      CALLS.map((call, c) => ({
        setup: `\`${call}\`, ${quality} quality`,
        time: async (/** @type {number} */ passes) => (await this.send('time', [q, c, passes]))[0],
        distances: () => this.send('list', [q, c]),
      })),
    );
  }
}
