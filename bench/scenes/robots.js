import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DATA } from './files.js';
import { Random } from './random.js';

/** @typedef {ReturnType<typeof readRobotFiles>} RobotFiles */

/** @param {string} name */
const folderOf = (name) => resolve(DATA, 'robots', name);

/** @param {string} name */
export const hasRobot = (name) => existsSync(join(folderOf(name), 'robot.json'));

/**
 * A robot of the data folder. Its robot.json names its files, and the folder of each package.
 * @param {string} name
 */
export function readRobotFiles(name) {
  /** @param {string} file */
  const read = (file) => readFileSync(join(folderOf(name), file), 'utf8');
  const { urdf, srdf, packages } = JSON.parse(read('robot.json'));
  /** @param {string} reference */
  function pathOf(reference) {
    const [owner, ...path] = reference.replace('package://', '').split('/');
    return join(folderOf(name), packages[owner], ...path);
  }
  /** @param {string} reference */
  const readFile = (reference) => readFileSync(pathOf(reference));
  return { urdf: read(urdf), srdf: read(srdf), pathOf, readFile };
}

/**
 * Uniform within the joints' limits.
 * @param {readonly { lower: number, upper: number }[]} joints
 * @param {number} count
 */
export function randomConfigurations(joints, count) {
  const random = new Random(1);
  return Array.from({ length: count }, () =>
    Float64Array.from(joints, ({ lower, upper }) => lower + random.next() * (upper - lower)),
  );
}
