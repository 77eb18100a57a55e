import { race, timerOf } from '../measure/race.js';
import {
  figure,
  geometricMean,
  printAside,
  printParagraph,
  printTable,
  printTarget,
  times,
  whole,
} from '../measure/report.js';
import { compilePinocchio, Pinocchio } from '../peers/pinocchio/client.js';
import { hasRobot, randomConfigurations, readRobotFiles } from '../scenes/robots.js';
import { loadRobot } from '../solidhit.js';

/** @import { Robot } from '../solidhit.js' */
/** @import { Run } from '../types.js' */

/**
 * @typedef {object} Heat One of our calls on one robot. Times are microseconds a configuration.
 * @property {string} robot
 * @property {string} call
 * @property {number} ours
 * @property {{ stock: number, culled: number, disagreements: number }} [theirs]
 */

const ROBOTS = { Panda: 'panda', UR5: 'ur5', PR2: 'pr2' };
const CONFIGURATIONS = 2000;
/** Coal takes milliseconds for each. */
const DISTANCES = 50;
/** In metres. Coal counts a gap under this as a hit. */
const TOLERANCE = 1e-6;

const TARGETS = /** @type {const} */ ([
  { call: 'collides', setup: 'stock', least: 8 },
  { call: 'collides', setup: 'culled', least: 3 },
  { call: 'collidesMany', setup: 'stock', least: 8 },
  { call: 'collidesMany', setup: 'culled', least: 3 },
  { call: 'distance', setup: 'stock', least: 50 },
]);

export const title = 'Robots';

/**
 * @param {Record<string, () => ArrayLike<number>>} calls Each answers for every configuration.
 * @param {ReturnType<Pinocchio['contestant']>[]} peers Stock and culled, or none.
 * @param {(i: number, ours: number, theirs: number) => boolean} agree
 * @param {number} seconds
 */
async function raceCalls(calls, peers, agree, seconds) {
  const timers = [...Object.values(calls).map(timerOf), ...peers.map(({ time }) => time)];
  const ms = await race(timers, seconds);
  /** @type {Float64Array[]} */
  const peerAnswers = [];
  for (const peer of peers) peerAnswers.push(await peer.answers());
  return Object.entries(calls).map(([call, ask], lane) => {
    const answers = Array.from(ask());
    const micros = ms.map((time) => (1000 * time) / answers.length);
    if (peers.length === 0) return { call, ours: micros[lane] };
    const [stock, culled] = micros.slice(-2);
    const disagreements = answers.filter((ours, i) =>
      peerAnswers.some((theirs) => !agree(i, ours, theirs[i])),
    ).length;
    return { call, ours: micros[lane], theirs: { stock, culled, disagreements } };
  });
}

/**
 * @param {Robot} robot
 * @param {Robot} hollow The same robot, with meshes as surfaces.
 * @param {Float64Array[]} qs
 * @param {Pinocchio | null} peer
 * @param {number} seconds
 */
async function raceCollisions(robot, hollow, qs, peer, seconds) {
  const endToEnd = Float64Array.from(qs.flatMap((q) => [...q]));
  const hits = new Uint8Array(qs.length);
  function collides() {
    for (let i = 0; i < qs.length; i++) hits[i] = +robot.collides(qs[i]);
    return hits;
  }
  /** @type {(i: number, ours: number, theirs: number) => boolean} */
  function agree(i, ours, theirs) {
    if (ours === theirs) return true;
    // A link may lie wholly inside another, or be within Coal's tolerance of it.
    return ours ? !hollow.collides(qs[i]) : hollow.collides(qs[i], { margin: TOLERANCE });
  }
  await peer?.setConfigurations(qs);
  return raceCalls(
    { collides, collidesMany: () => robot.collidesMany(endToEnd) },
    peer ? [peer.contestant('collides'), peer.contestant('collidesCulled')] : [],
    agree,
    seconds,
  );
}

/**
 * @param {Robot} robot
 * @param {Float64Array[]} qs
 * @param {Pinocchio | null} peer
 * @param {number} seconds
 */
async function raceDistances(robot, qs, peer, seconds) {
  await peer?.setConfigurations(qs);
  return raceCalls(
    { distance: () => qs.map((q) => robot.distance(q).distance) },
    peer ? [peer.contestant('distance'), peer.contestant('distanceCulled')] : [],
    (_, ours, theirs) => Math.abs(ours - theirs) <= TOLERANCE,
    seconds,
  );
}

/**
 * @param {Heat[]} heats
 * @param {string} call
 * @param {'stock' | 'culled'} setup
 * @returns {Map<string, number>} By robot, the peer's time over ours.
 */
const ratiosOf = (heats, call, setup) =>
  new Map(
    heats.flatMap((heat) =>
      heat.call === call && heat.theirs ? [[heat.robot, heat.theirs[setup] / heat.ours]] : [],
    ),
  );

/** @param {Heat[]} heats */
function printHeats(heats) {
  const rows = [...new Set(heats.map(({ call }) => call))].flatMap((call) => {
    /** @type {Record<string, string>[]} */
    const own = heats
      .filter((heat) => heat.call === call)
      .map(({ robot, ours, theirs }) => ({
        Call: `\`${call}\``,
        Robot: robot,
        'solidhit, µs': figure(ours),
        ...(theirs && {
          'Coal, µs': figure(theirs.stock),
          'Culled, µs': figure(theirs.culled),
          'Over Coal': times(theirs.stock / ours),
          'Over culled': times(theirs.culled / ours),
          Disagreements: whole(theirs.disagreements),
        }),
      }));
    if (ratiosOf(heats, call, 'stock').size < 2) return own;
    /** @param {'stock' | 'culled'} setup */
    const mean = (setup) => times(geometricMean([...ratiosOf(heats, call, setup).values()]));
    return [
      ...own,
      { Robot: 'Geometric mean', 'Over Coal': mean('stock'), 'Over culled': mean('culled') },
    ];
  });
  printTable(rows);
}

/**
 * @param {Run} run
 * @param {Pinocchio | null} peer
 */
async function raceRobots({ poses = CONFIGURATIONS, seconds }, peer) {
  /** @type {Heat[]} */
  const heats = [];
  const shares = [];
  for (const [name, folder] of Object.entries(ROBOTS)) {
    const files = readRobotFiles(folder);
    const { urdf, srdf, readFile } = files;
    const robot = await loadRobot(urdf, { srdf, readFile });
    const hollow = await loadRobot(urdf, { srdf, readFile, solid: false });
    await peer?.setRobot(files, robot);
    const qs = randomConfigurations(robot.joints, poses);
    const free = qs.filter((q) => !robot.collides(q));
    shares.push(`${whole(100 * (1 - free.length / qs.length))}% for the ${name}`);
    const results = await raceCollisions(robot, hollow, qs, peer, seconds);
    if (free.length > 0) {
      results.push(...(await raceDistances(robot, free.slice(0, DISTANCES), peer, seconds)));
    }
    heats.push(...results.map((result) => ({ robot: name, ...result })));
    robot.dispose();
    hollow.dispose();
  }
  printHeats(heats);
  printParagraph(`Of ${whole(poses)} configurations, these collide: ${shares.join(', ')}.`);
  for (const { call, setup, least } of TARGETS) {
    const target = `\`${call}\` at ${least} times the speed of Coal, ${setup}, by the mean`;
    printTarget(target, Object.keys(ROBOTS), ratiosOf(heats, call, setup), {
      mean: (ratio) => ratio >= least,
    });
  }
}

function startPinocchio() {
  const build = compilePinocchio();
  if ('missing' in build) {
    printAside(`Pinocchio is left out: ${build.missing}.`);
    return null;
  }
  printParagraph(`Beside Pinocchio ${build.version}, native.`);
  return new Pinocchio(build.binary);
}

/** @param {Run} run */
export async function measure(run) {
  if (!Object.values(ROBOTS).every(hasRobot)) {
    printAside('The robots were not found (SOLIDHIT_DATA names their folder).');
    return;
  }
  const peer = run.pinocchio ? startPinocchio() : null;
  try {
    await raceRobots(run, peer);
  } finally {
    peer?.close();
  }
}
