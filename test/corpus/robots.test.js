// Real robots against the answers of Pinocchio and Coal.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Quaternion, Vector3 } from 'three';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { box, cylinder, World } from '../../src/index.js';
import { loadRobot, planPath } from '../../src/robot/index.js';
import { firstSampledHit, worldOf } from '../robot/arms.js';
import { dataFolder, hasData } from '../support/data.js';

const read = (...path) => readFileSync(join(dataFolder, 'robots', ...path));
const readJson = (...path) => JSON.parse(read(...path));

function load(name, solid) {
  const { urdf, srdf, packages } = readJson(name, 'robot.json');
  function readFile(reference) {
    const [owner, ...path] = reference.replace('package://', '').split('/');
    return read(name, packages[owner], ...path);
  }
  return loadRobot(read(name, urdf), { srdf: read(name, srdf), readFile, solid });
}

const sorted = (pairs) => pairs.map((pair) => pair.toSorted().join(' and ')).sort();
const endToEnd = (configurations) => Float64Array.from(configurations.flatMap(({ q }) => q));
const between = (p, q) => new Vector3().subVectors(p, q).length();

const ROBOTS = ['panda', 'panda_mbm', 'ur5', 'pr2'].flatMap((name) =>
  [true, false].map((solid) => ({ name, solid })),
);

describe.runIf(hasData).each(ROBOTS)('$name with solid: $solid', ({ name, solid }) => {
  let robot, expected;
  beforeAll(async () => {
    robot = await load(name, solid);
    expected = readJson(name, 'expected.json');
    expect(expected.configurations).toHaveLength(300);
  });
  afterAll(() => robot?.dispose());

  const hitsOf = ({ colliding, contained }) => (solid ? [...colliding, ...contained] : colliding);

  it('has the joints, limits and pairs', () => {
    expect(robot.joints.map((joint) => joint.name)).toEqual(expected.joints);
    expect(robot.joints.map(({ lower, upper }) => [lower, upper])).toEqual(expected.limits);
    expect(sorted(robot.pairs)).toEqual(sorted(expected.pairs));
  });

  it('puts every link in its pose', () => {
    const posed = expected.configurations.filter(({ poses }) => poses);
    expect(posed).toHaveLength(5);
    for (const { q, poses } of posed) {
      expect(robot.links.toSorted()).toEqual(Object.keys(poses).sort());
      for (const [link, [x, y, z, ...turn]] of Object.entries(poses)) {
        const { position, rotation } = robot.linkPose(q, link);
        const ours = [rotation.x, rotation.y, rotation.z, rotation.w];
        const apart = (sign) => Math.hypot(...ours.map((value, i) => value - sign * turn[i]));
        expect(between(position, { x, y, z }), link).toBeLessThan(1e-12);
        expect(Math.min(apart(1), apart(-1)), link).toBeLessThan(1e-12);
      }
    }
  });

  it('finds every colliding pair', () => {
    const { configurations } = expected;
    const found = configurations.map(({ q }) => robot.collisions(q).map(({ a, b }) => [a, b]));
    expect(found.map(sorted)).toEqual(configurations.map(hitsOf).map(sorted));
    const verdicts = configurations.map((each) => hitsOf(each).length > 0);
    expect(configurations.map(({ q }) => robot.collides(q))).toEqual(verdicts);
    expect([...robot.collidesMany(endToEnd(configurations))]).toEqual(verdicts.map(Number));
  });

  it('is at no distance from itself in collision, and names a colliding pair', () => {
    for (const each of expected.configurations.filter((each) => hitsOf(each).length > 0)) {
      const { distance, a, b } = robot.distance(each.q);
      expect(distance).toBe(0);
      expect(sorted(hitsOf(each))).toContain(sorted([[a, b]])[0]);
    }
  });

  it('finds the nearest of the pairs whose surfaces are apart', () => {
    for (const [i, each] of expected.configurations.entries()) {
      const { q, colliding, contained, clearance, nearest } = each;
      for (const [a, b] of colliding) robot.allow(a, b);
      const { distance, a, b, pointA, pointB } = robot.distance(q);
      for (const [a, b] of colliding) robot.allow(a, b, false);
      const where = `configuration ${i}`;
      if (solid && contained.length > 0) {
        expect(distance, where).toBe(0);
        continue;
      }
      expect(Math.abs(distance - clearance), where).toBeLessThan(1e-7);
      expect(between(pointA, pointB), where).toBeCloseTo(distance, 12);
      if (sorted([[a, b]])[0] === sorted([nearest])[0]) continue;
      // Another pair will do only in a tie.
      robot.allow(a, b);
      for (const [a, b] of colliding) robot.allow(a, b);
      expect(Math.abs(robot.distance(q).distance - clearance), where).toBeLessThan(1e-7);
      for (const pair of [[a, b], ...colliding]) robot.allow(...pair, false);
    }
  });
});

const Y_TO_Z = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);

function colliderOf({ type, dimensions, position, rotation }) {
  const turn = new Quaternion(...rotation).normalize();
  if (type === 'box') {
    const shape = box({ halfExtents: dimensions.map((size) => size / 2) });
    return { shape, pose: { position, rotation: turn } };
  }
  expect(type).toBe('cylinder');
  const shape = cylinder({ halfHeight: dimensions[0] / 2, radius: dimensions[1] });
  return { shape, pose: { position, rotation: turn.multiply(Y_TO_Z) } };
}

it.runIf(hasData).each([true, false])(
  'gives the 7,000 verdicts of the Panda among obstacles, with solid: %s',
  async (solid) => {
    const robot = await load('panda_mbm', solid);
    const configurations = readJson('panda_mbm', 'expected.json').configurations.slice(0, 100);
    const expected = readJson('panda_mbm', 'problems.expected.json').problems;
    expect(expected.map(({ collides }) => collides).join('')).toHaveLength(7000);
    const found = readJson('panda_mbm', 'problems.json').problems.map((problem) => {
      const world = new World();
      for (const obstacle of problem.obstacles) world.add(colliderOf(obstacle));
      const collides = configurations.map(({ q }) => +robot.collides(q, { world })).join('');
      expect(robot.collidesMany(endToEnd(configurations), { world }).join('')).toBe(collides);
      const startCollides = robot.collides(problem.start, { world });
      const goalCollides = robot.collides(problem.goal, { world });
      world.dispose();
      return { startCollides, goalCollides, collides };
    });
    robot.dispose();
    expect(found).toEqual(expected);
  },
);

it.runIf(hasData)(
  'plans the 70 problems, and no path collides at 2,000 samples an edge',
  async () => {
    const robot = await load('panda_mbm', true);
    const { problems } = readJson('panda_mbm', 'problems.json');
    expect(problems).toHaveLength(70);
    for (const { scenario, index, start, goal, obstacles } of problems) {
      const where = `${scenario} ${index}`;
      const world = worldOf(...obstacles.map(colliderOf));
      const path = planPath(robot, start, goal, { world, timeoutMs: 60_000 });
      expect([path?.[0], path?.at(-1)], where).toEqual([start, goal]);
      for (const [i, q] of path.slice(1).entries()) {
        const isInside = robot.joints.every(
          ({ lower, upper }, j) => q[j] >= lower && q[j] <= upper,
        );
        expect(isInside, where).toBe(true);
        expect(robot.castMotion(path[i], q, { world }), where).toBeNull();
        expect(firstSampledHit(robot, path[i], q, 2000, { world }), where).toBe(Infinity);
      }
      world.dispose();
    }
    robot.dispose();
  },
);
