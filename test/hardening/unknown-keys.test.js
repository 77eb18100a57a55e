import { BoxGeometry, Mesh } from 'three';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { findClashes } from '../../src/clash/index.ts';
import { decompose } from '../../src/decompose/index.ts';
import { massProperties, resolveImpact, Simulation } from '../../src/dynamics/index.ts';
import * as core from '../../src/index.ts';
import { loadModel, loadPoints } from '../../src/io/index.ts';
import { loadRobot, planPath } from '../../src/robot/index.ts';
import * as three from '../../src/three/index.ts';
import * as volumes from '../../src/volumes/index.ts';
import { WorkerPool } from '../../src/workers/index.ts';
import { at, CUBE, Stage } from './stage.js';

let stage;
beforeEach(() => void (stage = new Stage()));
afterEach(() => stage.dispose());

function kept(thing) {
  stage.extras.push(thing);
  return thing;
}

const RAY = { origin: [0.1, 5, 0.2], direction: [0, -1, 0] };
const FALL = { from: at(0, 5), to: at(0, -5) };
const ROD = { radius: 1, halfHeight: 2 };
const CONTACT = { point: [0, 0, 0], normal: [0, 1, 0] };
const STONE = { mass: 1, centerOfMass: [0, 1, 0], velocity: [0, -1, 0] };
const TRIANGLE = new TextEncoder().encode('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');

const ofPair = (query) => (o) => query(stage.mesh, null, stage.otherMesh, at(0.5, 0.1), o);
const load = (options) => loadModel(TRIANGLE, { name: 'a.obj', ...options });
const track = (options) => kept(three.trackObjects(new Mesh(new BoxGeometry()), options));
const pool = () => kept(new WorkerPool({ threads: 1 }));
const stump = () => loadRobot('<robot><link name="a"/></robot>').then(kept);
const bodies = () => stage.simulation && stage.bodies;
const colliders = () => stage.world && stage.colliders;

/** What the message calls it, one of its keys, and a valid call that has `o` among its options. */
const CALLS = [
  ['sphere', 'radius', (o) => core.sphere({ radius: 1, ...o })],
  ['box', 'halfExtents', (o) => core.box({ halfExtents: [1, 1, 1], ...o })],
  ['capsule', 'halfHeight', (o) => core.capsule({ ...ROD, ...o })],
  ['cylinder', 'halfHeight', (o) => core.cylinder({ ...ROD, ...o })],
  ['cone', 'radius', (o) => core.cone({ ...ROD, ...o })],
  ['convexHull', 'points', (o) => core.convexHull({ points: CUBE.positions, ...o })],
  [
    'heightField',
    'cellSize',
    (o) => core.heightField({ heights: [0, 0, 0, 0], rows: 2, columns: 2, cellSize: 1, ...o }),
  ],
  ['pointCloud', 'radius', (o) => core.pointCloud({ points: [0, 0, 0], radius: 1, ...o })],
  ['compound', 'children', (o) => core.compound({ children: [], ...o })],
  [
    "compound's children[0]",
    'pose',
    (o) => core.compound({ children: [{ shape: stage.ball, ...o }] }),
  ],
  ['intersects', 'margin', ofPair(core.intersects)],
  ['distance', 'maxDistance', ofPair(core.distance)],
  ['intersectsMany', 'margin', ofPair(core.intersectsMany)],
  ['distanceMany', 'maxDistance', ofPair(core.distanceMany)],
  ['penetration', 'cache', ofPair(core.penetration)],
  ['contacts', 'maxContacts', ofPair(core.contacts)],
  ['classify', 'tolerance', ofPair(core.classify)],
  ['selfIntersections', 'segments', (o) => core.selfIntersections(stage.mesh, o)],
  ['trianglePairs', 'segments', ofPair(core.trianglePairs)],
  [
    'castShape',
    'tolerance',
    (o) => core.castShape(stage.ball, FALL, stage.mesh, { from: null }, o),
  ],
  ['motionB', 'to', (o) => core.castShape(stage.ball, FALL, stage.mesh, { from: null, ...o })],
  ['BroadPhase', 'cellSize', (o) => kept(new core.BroadPhase(o))],
  ['World', 'broadPhase', (o) => kept(new core.World(o))],
  ['world.add', 'fixed', (o) => stage.world.add({ shape: stage.ball, ...o })],
  ['world.addFrame', 'parent', (o) => stage.world.addFrame(o)],
  ['update', 'timeoutMs', (o) => stage.world.update(o)],
  [
    "update's viewer",
    'fieldOfView',
    (o) => stage.world.update({ viewer: { position: [0, 0, 9], direction: [0, 0, -1], ...o } }),
  ],
  ['castRays', 'maxDistance', (o) => core.castRays(stage.ball, null, new Float32Array(0), o)],
  ['world.castRay', 'mask', (o) => stage.world.castRay(RAY, o)],
  ['world.castShape', 'mask', (o) => stage.world.castShape(stage.ball, FALL, o)],
  ['motion', 'to', (o) => stage.world.castShape(stage.ball, { ...FALL, ...o })],
  ['world.overlaps', 'margin', (o) => stage.world.overlaps(stage.ball, null, o)],
  ['world.nearest', 'maxDistance', (o) => stage.world.nearest(stage.ball, null, o)],
  [
    'world.moveAndSlide',
    'stepHeight',
    (o) => stage.world.moveAndSlide(colliders()[1], [0, 2, 0], o),
  ],
  ['Simulation', 'gravity', (o) => kept(new Simulation(o))],
  ['addBody', 'restitution', (o) => stage.simulation.addBody({ shape: stage.ball, ...o })],
  [
    'addHinge',
    'limits',
    (o) => stage.simulation.addHinge({ a: bodies()[1], anchor: [0, 2, 0], axis: [1, 0, 0], ...o }),
  ],
  ['setPose', 'teleport', (o) => bodies()[1].setPose(at(3), o)],
  ['massProperties', 'density', (o) => massProperties(stage.ball, o)],
  ['resolveImpact', 'friction', (o) => resolveImpact(null, STONE, { ...CONTACT, ...o })],
  ['fitDop', 'k', (o) => volumes.fitDop(CUBE.positions, o)],
  ['listVolumes', 'hierarchy', (o) => volumes.listVolumes(stage.mesh, { depth: 0, ...o })],
  ['coverWithOctree', 'interior', (o) => volumes.coverWithOctree(stage.mesh, { depth: 1, ...o })],
  ['decompose', 'maxPieces', (o) => decompose(stage.mesh, o)],
  ['findClashes', 'clearance', (o) => findClashes([{ mesh: CUBE }], o)],
  [
    'loadPoints',
    'format',
    (o) => loadPoints(Buffer.from('FIELDS x y z\nPOINTS 0\nDATA ascii\n'), o),
  ],
  ['loadModel', 'format', load],
  ["loadModel's limits", 'maxParts', (limits) => load({ limits })],
  ["loadModel's peers", 'step', (peers) => load({ peers })],
  ["loadModel's peers.ifc", 'wasmUrl', (ifc) => load({ peers: { ifc } })],
  ["loadModel's peers.step", 'load', (step) => load({ peers: { step } })],
  ['loadRobot', 'srdf', (o) => loadRobot('<robot><link name="a"/></robot>', o).then(kept)],
  ...['collides', 'collidesMany', 'collisions', 'distance'].map((call) => [
    `robot.${call}`,
    'margin',
    async (o) => (await stump())[call](new Float64Array(), o),
  ]),
  [
    'robot.attach',
    'touches',
    async (o) => (await stump()).attach('load', { link: 'a', shape: stage.ball, ...o }),
  ],
  ['robot.castMotion', 'margin', async (o) => (await stump()).castMotion([], [], o)],
  ['planPath', 'timeoutMs', async (o) => planPath(await stump(), [], [], o)],
  ['WorkerPool', 'threads', (o) => kept(new WorkerPool(o))],
  ['pool.intersects', 'margin', (o) => pool().intersects(stage.ball, [], stage.ball, [], o)],
  ['pool.distance', 'onProgress', (o) => pool().distance(stage.ball, [], stage.ball, [], o)],
  ['pool.buildMeshes', 'hierarchy', (o) => pool().buildMeshes([], o)],
  ['shapeFromGeometry', 'solid', (o) => three.shapeFromGeometry(new BoxGeometry(), o)],
  ['trackObjects', 'settings', track],
  ["trackObjects' settings", 'group', (o) => track({ settings: () => o })],
  ['update', 'maxTests', (o) => track().update(o)],
  ['drawVolumes', 'color', (o) => three.drawVolumes([], o)],
  ['drawWorld', 'boxes', (o) => three.drawWorld(track().world, o)],
  ['drawSimulation', 'joints', (o) => three.drawSimulation(kept(new Simulation()), o)],
  ['drawContacts', 'length', (o) => three.drawContacts([], o)],
  ['drawCuts', 'color', (o) => three.drawCuts(ofPair(core.trianglePairs)({ segments: true }), o)],
];

const refusal = (message) =>
  expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringContaining(message) });

describe('an unknown key', () => {
  it.each(CALLS)(
    'is refused by %s, which suggests %s and stays usable',
    async (owner, key, call) => {
      const misspelt = `${key}z`;
      await expect(async () => call({ [misspelt]: 1 })).rejects.toEqual(
        refusal(`${owner} has no option "${misspelt}"; did you mean ${key}?`),
      );
      await call({ [misspelt]: undefined });
    },
  );

  it.each([
    ['MARGIN', 'did you mean margin?'],
    ['heirarchy', 'did you mean hierarchy?'],
    ['padding', 'it takes margin, hierarchy, cache.'],
    ['maxDistance', 'it takes margin, hierarchy, cache.'],
  ])('such as %s is answered with "%s"', (key, advice) => {
    expect(() => ofPair(core.intersects)({ [key]: 1 })).toThrow(refusal(`"${key}"; ${advice}`));
  });

  it('is taken for a name that is shortened or lengthened, before one that is spelt alike', () => {
    expect(() => core.heightField({ cols: 2 })).toThrow(refusal('did you mean columns?'));
    expect(() => new Simulation().addBody({ linearVelocity: [1, 0, 0] })).toThrow(
      refusal('did you mean velocity?'),
    );
  });

  it('is found among inherited defaults', () => {
    const options = Object.create({ margin: 1 });
    expect(() => ofPair(core.distance)(options)).toThrow(refusal('"margin"'));
  });

  it('is not sought in an array', () => {
    const numbers = new Float32Array(3e7);
    expect(() => ofPair(core.intersects)(numbers)).toThrow(refusal('an array of length 30000000'));
    expect(() => core.convexHull(numbers)).toThrow('points must be an array');
  });
});

describe('what is passed along', () => {
  const mine = { label: 'mine' };

  it('may carry more', async () => {
    const positions = { array: CUBE.positions, ...mine };
    const mesh = kept(core.triangleMesh({ ...CUBE, positions, ...mine }));
    const hit = core.castRay(mesh, { ...at(0, 1), ...mine }, { ...RAY, ...mine });
    expect(hit.distance).toBeCloseTo(core.castRay(mesh, null, RAY).distance - 1, 12);

    const part = { mesh: { ...CUBE, ...mine }, ...mine };
    expect((await findClashes([part, part])).pairs).toMatchObject([{ relation: 'duplicate' }]);
  });

  it('may be the results that resolveImpact is made for', () => {
    const { ball, mesh, world } = stage;
    const body = { ...massProperties(ball, { mass: 1 }), velocity: [0, -1, 0], ...mine };
    for (const result of [
      core.contacts(ball, at(0, 0.9), mesh, null).contacts[0],
      core.castShape(ball, FALL, mesh, { from: null }),
      world.castShape(ball, FALL),
    ]) {
      expect(resolveImpact(body, null, { ...result, restitution: 1 }).impulse.y).toBeLessThan(0);
    }
  });
});
