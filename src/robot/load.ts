import { checkCallback, readFlag, readOptions } from '../math/options.js';
import type { Frame, RobotModel } from './model.js';
import { createRobot } from './robot.js';
import type { LinkShape, LoadRobotOptions, Robot } from './types.js';
import { readMeshFiles } from './urdf/meshes.js';
import { noOrigin } from './urdf/origin.js';
import { choosePairs } from './urdf/pairs.js';
import { makeShapes } from './urdf/shapes.js';
import { readSemantics } from './urdf/srdf.js';
import { type Link, readTree } from './urdf/tree.js';
import { readRobotElement } from './urdf/xml.js';

/**
 * Makes a robot from a URDF's content. Meshes come only through `readFile`. Rejects with a
 * `SolidhitError` that names the line, the link or joint, and the cause.
 */
export async function loadRobot(
  urdf: string | Uint8Array,
  options?: LoadRobotOptions,
): Promise<Robot> {
  return createRobot(await readRobotModel(urdf, options));
}

/** Both files are checked before a mesh is read, and every mesh is read before a shape is made. */
export async function readRobotModel(
  urdf: string | Uint8Array,
  options?: LoadRobotOptions,
): Promise<RobotModel> {
  const given = readOptions(options, 'loadRobot', ['srdf', 'readFile', 'solid']);
  const { srdf, readFile } = given;
  checkCallback(readFile, 'readFile', "a function from a mesh's reference to its bytes");
  const solid = readFlag(given.solid, 'solid') ?? true;

  const warnings: string[] = [];
  const tree = readTree(readRobotElement(urdf, 'URDF'), warnings);
  const semantic = srdf === undefined ? null : readRobotElement(srdf, 'SRDF');
  const { groups, states, isChecked } = readSemantics(semantic, tree, warnings);
  const linkPairs = choosePairs(tree, isChecked);
  if ([...tree.links.values()].every(({ collisions }) => collisions.length === 0)) {
    warnings.push('URDF: no link has a <collision>, so the robot can touch nothing.');
  }
  const files = await readMeshFiles(tree, readFile, warnings);
  const { frames, frameOf } = layFrames(makeShapes(tree, files, solid));
  const pairs = linkPairs
    .map(([a, b]) => inOrder(frameOf(a), frameOf(b)))
    .filter((pair) => pair.every((frame) => frames[frame].shapes.length > 0))
    .sort((p, q) => p[0] - q[0] || p[1] - q[1]);
  return { name: tree.name, frames, joints: tree.coordinates, pairs, groups, states, warnings };
}

const inOrder = (a: number, b: number): [number, number] => (a < b ? [a, b] : [b, a]);

/** A frame for each link, after one for each motion of its joint but the last. */
function layFrames(links: ReadonlyMap<Link, LinkShape[]>): {
  frames: Frame[];
  frameOf: (link?: Link) => number;
} {
  const frames: Frame[] = [];
  const indices = new Map<Link | undefined, number>();
  const frameOf = (link?: Link): number => indices.get(link) ?? -1;
  for (const [link, shapes] of links) {
    const motions = link.mount?.joint.motions ?? [];
    let parent = frameOf(link.mount?.parent);
    let origin = link.mount?.joint.origin ?? noOrigin();
    for (const motion of motions.slice(0, -1)) {
      parent = frames.push({ link: null, parent, origin, motion, shapes: [] }) - 1;
      origin = noOrigin();
    }
    indices.set(link, frames.length);
    frames.push({ link: link.name, parent, origin, motion: motions.at(-1) ?? null, shapes });
  }
  return { frames, frameOf };
}
