// A call of each synchronous entry point: from a stage, the function and then its arguments.
import * as dynamics from '../../src/dynamics/index.ts';
import * as core from '../../src/index.ts';
import * as volumes from '../../src/volumes/index.ts';
import { compose } from '../support/poses.js';
import { at, CUBE, STRETCHED } from './stage.js';

const method = (owner, name) => owner[name].bind(owner);
const vector = (x, y, z) => ({ x, y, z });
const turned = () => ({ position: vector(0.1, 0.7, 0.2), rotation: [1, 2, 3, 9], scale: 0.9 });
const matrix = () => ({ elements: [...compose(at(0.1, 0.1))] });
const ray = () => ({ origin: [0.1, 5, 0.2], direction: vector(0, -1, 0), maxDistance: 9 });
const fall = (height) => ({ from: at(0.1, height), to: at(0.2, -3) });
const points = () => [...CUBE.positions.subarray(0, 12)];
const cached = (options) => ({ ...options, cache: new core.PairCache() });
const plane = () => ({ normal: [1, 2, 3], constant: 0.1 });
const lasso = () => ({ camera: matrix(), polygon: [0, 0, 1, 0, 0, 1] });
const rod = () => ({ radius: 1, halfHeight: 2 });

/** Fills `out` once, so that it is an earlier result, with everything in it to be reused. */
const reusing = (query, ...given) => [query, ...given, query(...given)];

const SHAPES = {
  triangleMesh: () => [core.triangleMesh, { positions: points(), indices: [0, 1, 2, 1, 3, 2] }],
  'triangleMesh, interleaved': () => [
    core.triangleMesh,
    { positions: { array: points(), stride: 4, offset: 1 }, solid: true },
  ],
  sphere: () => [core.sphere, { radius: 1 }],
  box: () => [core.box, { halfExtents: [1, 2, 3] }],
  capsule: () => [core.capsule, rod()],
  cylinder: () => [core.cylinder, rod()],
  cone: () => [core.cone, rod()],
  convexHull: () => [core.convexHull, { points: points() }],
  pointCloud: () => [core.pointCloud, { points: points(), radius: 0.5 }],
  heightField: () => [
    core.heightField,
    { heights: [0, 1, NaN, 2, 1, 0], rows: 2, columns: 3, cellSize: 1, depth: 2 },
  ],
  setHeights: ({ field }) => [
    method(field, 'setHeights'),
    { heights: [1, 2], row: 1, column: 0, rows: 1, columns: 2 },
  ],
  compound: ({ group, hull, otherMesh }) => [
    core.compound,
    { children: [{ shape: group, pose: at(1) }, { shape: otherMesh }, { shape: hull }] },
  ],
  serialize: ({ group }) => [core.serialize, group],
  deserialize: ({ group }) => [core.deserialize, core.serialize(group)],
  moveVertices: ({ mesh }) => [core.moveVertices, mesh, [0], [-2, -1, -1]],
  setPositions: ({ mesh }) => [method(mesh, 'setPositions'), [...STRETCHED].map((v) => 1.1 * v)],
};

const PAIR_QUERIES = {
  intersects: (...pair) => [core.intersects, ...pair, cached({ margin: 0.1 })],
  distance: (a, poseA, b) => reusing(core.distance, a, poseA, b, at(0.2, 3), cached()),
  intersectsMany: (a, poseA, b, poseB) => [core.intersectsMany, a, poseA, b, [poseB, at(9)], {}],
  distanceMany: (a, poseA, b, poseB) => [core.distanceMany, a, [poseA, at(9)], b, poseB, {}],
  penetration: (...pair) => reusing(core.penetration, ...pair, cached()),
  contacts: (...pair) => reusing(core.contacts, ...pair, { margin: 0.1 }),
  classify: (...pair) => [core.classify, ...pair, { tolerance: 1e-3 }],
  overlapVolume: (...pair) => [core.overlapVolume, ...pair],
  castShape: (a, from, b) => reusing(core.castShape, a, { from }, b, fall(3), {}),
  'castShape, from an overlap': (a, from, b) =>
    reusing(core.castShape, a, { from }, b, fall(0), {}),
};

const QUERIES = {
  ...Object.fromEntries(
    Object.entries(PAIR_QUERIES).flatMap(([name, call]) => [
      [name, ({ mesh, otherMesh }) => call(mesh, matrix(), otherMesh, turned())],
      [`${name}, convex`, ({ ball, hull }) => call(ball, null, hull, at(0, 0.7))],
      [`${name}, compound`, ({ group, ball }) => call(group, null, ball, at(0, 0.7))],
    ]),
  ),
  trianglePairs: ({ mesh, otherMesh }) =>
    reusing(core.trianglePairs, mesh, null, otherMesh, turned(), { segments: true }),
  selfIntersections: ({ mesh }) => reusing(core.selfIntersections, mesh, { segments: true }),
  castRay: ({ mesh }) => reusing(core.castRay, mesh, at(0, 1), ray()),
  castRayAll: ({ mesh }) => [core.castRayAll, mesh, at(0, 1), ray()],
  castRays: ({ mesh }) => [
    core.castRays,
    mesh,
    at(0, 1),
    Float64Array.of(0.1, 5, 0.2, 0, -1, 0),
    { maxDistance: 9 },
  ],
  selectTriangles: ({ mesh }) => [core.selectTriangles, mesh, at(0), lasso(), { contained: false }],
  crossSection: ({ mesh }) => [core.crossSection, mesh, at(0), plane()],
  closestPoint: ({ mesh }) => reusing(core.closestPoint, mesh, at(0, 1), [0.1, 3, 0.2]),
  containsPoint: ({ mesh }) => [core.containsPoint, mesh, at(0, 1), vector(0, 1.6, 0)],
};

const boxes = () => Float64Array.of(0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2);
const viewer = () => ({ position: [0, 0, 9], direction: [0, 0, -1] });

const WORLDS = {
  BroadPhase: () => [(options) => new core.BroadPhase(options), { kind: 'grid', cellSize: 1 }],
  findPairs: ({ broadPhase }) => [method(broadPhase, 'findPairs'), boxes()],
  World: () => [(options) => new core.World(options), { broadPhase: 'bvh', hierarchy: 'aabb' }],
  'world.add': ({ world, hull, colliders }) => [
    method(world, 'add'),
    { shape: hull, pose: at(0, 0.5), parent: colliders[1], group: 1, data: 9 },
  ],
  'world.addFrame': ({ world, colliders }) => [
    method(world, 'addFrame'),
    { pose: at(1), parent: colliders[1] },
  ],
  'world.remove': ({ world, colliders }) => [method(world, 'remove'), colliders[1]],
  'world.setPoses': ({ world, colliders }) => [
    method(world, 'setPoses'),
    colliders.slice(0, 2),
    [0, 9, 0, 0, 0, 0, 1, 0, 9.5, 0, 0, 0, 0, 1],
  ],
  'world.ignorePair': ({ world, colliders }) => [
    method(world, 'ignorePair'),
    ...colliders.slice(0, 2),
  ],
  'world.update': ({ world }) => [
    method(world, 'update'),
    { maxTests: 9, viewer: viewer(), priority: (a, b) => a.data + b.data },
  ],
  'world.castRay': ({ world }) => [method(world, 'castRay'), ray(), { mask: 1 }],
  'world.castShape': ({ world, hull }) => [method(world, 'castShape'), hull, fall(3), { mask: 1 }],
  'world.overlaps': ({ world, hull }) => [method(world, 'overlaps'), hull, at(0), { margin: 0.1 }],
  selectColliders: ({ world }) => [core.selectColliders, world, { planes: [plane()] }, { mask: 1 }],
  'world.nearest': ({ world, hull }) => [method(world, 'nearest'), hull, at(0, 3), { mask: 1 }],
  'world.moveAndSlide': ({ world, colliders }) => [
    method(world, 'moveAndSlide'),
    colliders[1],
    [0, 2, 0],
    { up: [0, 1, 0] },
  ],
  'collider.setPose': ({ world, colliders }) =>
    world && [method(colliders[1], 'setPose'), at(0, 9)],
};

const onBody =
  (name, ...given) =>
  ({ simulation, bodies }) =>
    simulation && [method(bodies[1], name), ...structuredClone(given)];

const DYNAMICS = {
  Simulation: () => [(options) => new dynamics.Simulation(options), { gravity: [0, -1, 0] }],
  addBody: ({ simulation, hull }) => [
    method(simulation, 'addBody'),
    { shape: hull, pose: at(5), velocity: [1, 0, 0], data: 9 },
  ],
  addHinge: ({ simulation, bodies }) => [
    method(simulation, 'addHinge'),
    { a: bodies[1], b: bodies[0], anchor: [1, 1, 0], axis: [0, 0, 1], limits: [-1, 1] },
  ],
  addBallJoint: ({ simulation, bodies }) => [
    method(simulation, 'addBallJoint'),
    { a: bodies[1], anchor: [1, 1, 0], axis: [0, 0, 1], swingLimit: 1, twistLimits: [-1, 1] },
  ],
  addFixedJoint: ({ simulation, bodies }) => [
    method(simulation, 'addFixedJoint'),
    { a: bodies[1], b: bodies[0], anchor: [1, 1, 0], breakForce: 5 },
  ],
  addSlider: ({ simulation, bodies }) => [
    method(simulation, 'addSlider'),
    { a: bodies[1], anchor: [1, 1, 0], axis: [0, 0, 1], motor: { position: 1, maxForce: 9 } },
  ],
  addDistanceJoint: ({ simulation, bodies }) => [
    method(simulation, 'addDistanceJoint'),
    { a: bodies[1], anchor: [0, 1, 0], anchorB: [0, 3, 0], limits: [1, 3], frequency: 2 },
  ],
  push: onBody('push', { velocity: [1, 0, 0], maxForce: 9, point: [0.1, 1, 0] }),
  'simulation.remove': ({ simulation, bodies }) => [method(simulation, 'remove'), bodies[1]],
  applyImpulse: onBody('applyImpulse', [0, 1, 0], [0.1, 1, 0]),
  applyForce: onBody('applyForce', [0, 9, 0], [0.1, 1, 0]),
  applyTorque: onBody('applyTorque', [0, 1, 0]),
  setVelocity: onBody('setVelocity', [0, 1, 0]),
  setAngularVelocity: onBody('setAngularVelocity', [0, 1, 0]),
  'body.setPose': onBody('setPose', { position: [0, 3, 0], scale: 2 }, { teleport: true }),
  massProperties: ({ group }) => [dynamics.massProperties, group, { density: 2, pose: at(1) }],
  resolveImpact: () => [
    dynamics.resolveImpact,
    null,
    {
      mass: 1,
      centerOfMass: [0, 1, 0],
      velocity: [1, -1, 0],
      inertia: [1, 0, 0, 0, 1, 0, 0, 0, 1],
    },
    { point: [0, 0, 0], normal: [0, 1, 0], friction: 0.5 },
  ],
};

const VOLUMES = {
  fitAabb: () => [volumes.fitAabb, points()],
  fitSphere: () => [volumes.fitSphere, points()],
  fitObb: () => [volumes.fitObb, points()],
  fitDop: () => [volumes.fitDop, points(), { k: 14 }],
  listDopFaces: () => [volumes.listDopFaces, volumes.fitDop(points(), { k: 6 })],
  transformVolume: () => [volumes.transformVolume, volumes.fitAabb(points()), turned()],
  volumeContainsPoint: () => [volumes.volumeContainsPoint, volumes.fitAabb(points()), [0, 0, 0]],
  ...Object.fromEntries(
    ['mergeVolumes', 'volumeContainsVolume', 'volumesOverlap'].map((name) => [
      name,
      () => [volumes[name], volumes.fitSphere(STRETCHED), volumes.fitSphere(points())],
    ]),
  ),
  listVolumes: ({ mesh }) => [volumes.listVolumes, mesh, { depth: 0, hierarchy: 'aabb' }],
  traverse: ({ mesh }) => [volumes.traverse, mesh, at(0), { visit: () => true }],
  traversePair: ({ mesh, otherMesh }) => [
    volumes.traversePair,
    mesh,
    at(0),
    otherMesh,
    turned(),
    { visit: () => true },
  ],
  listPatches: ({ mesh }) => [volumes.listPatches, mesh],
  coverWithOctree: ({ mesh }) => [volumes.coverWithOctree, mesh, { depth: 1 }],
  countTests: () => [(run) => typeof volumes.countTests(run), () => {}],
};

export const ENTRY_POINTS = { ...SHAPES, ...QUERIES, ...WORLDS, ...DYNAMICS, ...VOLUMES };
