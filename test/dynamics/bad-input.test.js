import { expect, it } from 'vitest';
import { Simulation } from '../../src/dynamics/index.ts';
import { halfSpace, triangleMesh } from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  run,
  sheet,
  simulation,
} from '../support/dynamics.js';

const HINGE = { anchor: [0, 0, 0], axis: [0, 0, 1] };

function scene() {
  const sim = simulation();
  const floor = addFloor(sim);
  const body = sim.addBody({ shape: block(0.5), pose: at(0, 0.6, 0), angularVelocity: [1, 2, 3] });
  run(sim, 0.1);
  return { sim, floor, body };
}

function outcomeOf({ sim, body }) {
  run(sim, 0.3);
  return [
    body.position,
    body.rotation,
    body.velocity,
    sim.world.castRay({ origin: [0, 99, 0], direction: [0, -1, 0] }).distance,
  ];
}

const adding =
  (options) =>
  ({ sim }) =>
    sim.addBody({ shape: ball(1), ...options });
const hinging =
  (options) =>
  ({ sim, body }) =>
    sim.addHinge({ a: body, ...HINGE, ...options });

function disposedShape() {
  const shape = triangleMesh(sheet(1, 1, (u, v) => [u, 0, v]));
  shape.dispose();
  return shape;
}

function removedBody(sim) {
  const body = sim.addBody({ shape: ball(1), pose: at(0, 50, 0) });
  sim.remove(body);
  return body;
}

const stranger = () => simulation().addBody({ shape: ball(1) });

it.each([
  ...[0, -1, NaN, Infinity, '1'].map((mass) => ['INVALID_OPTION', /mass/, adding({ mass })]),
  ...[-1, NaN, Infinity, 16.7, undefined].map((time) => [
    'INVALID_OPTION',
    /seconds/,
    ({ sim }) => sim.step(time),
  ]),
  ['INVALID_OPTION', /density/, adding({ density: 0 })],
  ['INVALID_OPTION', /mass and density/, adding({ mass: 1, density: 1 })],
  ['INVALID_OPTION', /friction/, adding({ friction: -1 })],
  ['INVALID_OPTION', /restitution/, adding({ restitution: 1.1 })],
  ['INVALID_OPTION', /linearDrag/, adding({ linearDrag: NaN })],
  ['INVALID_OPTION', /velocity/, adding({ velocity: [0, NaN, 0] })],
  ['INVALID_OPTION', /kinematic/, adding({ type: 'fixed', velocity: [1, 0, 0] })],
  ['INVALID_OPTION', /type/, adding({ type: 'static' })],
  ['INVALID_OPTION', /pose/, adding({ position: [0, 1, 0] })],
  ['INVALID_POSE', /position/, adding({ pose: at(0, NaN, 0) })],
  ['DISPOSED', /shape/, ({ sim }) => sim.addBody({ shape: disposedShape(), type: 'fixed' })],
  ['UNSUPPORTED', /halfSpace/, ({ sim }) => sim.addBody({ shape: halfSpace() })],
  [
    'INVALID_GEOMETRY',
    /thin shell/,
    ({ sim }) => sim.addBody({ shape: triangleMesh(sheet(2, 2, (u, v) => [u, 0, v])) }),
  ],
  ['INVALID_OPTION', /gravity/, () => new Simulation({ gravity: [0, NaN, 0] })],
  ['INVALID_OPTION', /point/, ({ body }) => body.applyImpulse([1, 0, 0], [NaN, 0, 0])],
  ['INVALID_OPTION', /force/, ({ body }) => body.applyForce([Infinity, 0, 0])],
  ['INVALID_POSE', /rotation/, ({ body }) => body.setPose({ rotation: [0, 0, 0, 0] })],
  ['INVALID_OPTION', /axis/, hinging({ axis: [0, 0, 0] })],
  ['INVALID_OPTION', /limits/, hinging({ limits: [1, -1] })],
  ['INVALID_OPTION', /same body/, ({ sim, body }) => sim.addHinge({ a: body, b: body, ...HINGE })],
  ['INVALID_OPTION', /dynamic/, ({ sim, floor }) => sim.addHinge({ a: floor, ...HINGE })],
  ['INVALID_OPTION', /another simulation/, (given) => hinging({ b: stranger() })(given)],
  ['INVALID_OPTION', /another simulation/, ({ sim }) => sim.remove(stranger())],
  ['INVALID_OPTION', /a body or a hinge/, ({ sim }) => sim.remove({})],
  ['DISPOSED', /removed/, ({ sim }) => sim.remove(removedBody(sim))],
  ['DISPOSED', /removed/, ({ sim }) => removedBody(sim).applyImpulse([1, 0, 0])],
  ['DISPOSED', /removed/, (given) => hinging({ b: removedBody(given.sim) })(given)],
])('throws %s about %s, and goes on unchanged (%#)', (code, pattern, action) => {
  const given = scene();
  expectError(() => action(given), code, pattern);
  expect(outcomeOf(given)).toEqual(outcomeOf(scene()));
});

it('takes a step of no time as a pause', () => {
  const given = scene();
  given.sim.step(0);
  expect(outcomeOf(given)).toEqual(outcomeOf(scene()));
});

it('keeps a shape alive that its maker disposes of', () => {
  const sim = simulation();
  const shapes = [triangleMesh(sheet(2, 2, (u, v) => [9 * u - 4, 0, 9 * v - 4])), ball(0.5)];
  sim.addBody({ shape: shapes[0], type: 'fixed' });
  const body = sim.addBody({ shape: shapes[1], pose: at(0, 1, 0) });
  for (const shape of shapes) shape.dispose();
  run(sim, 1);
  expectNear(body.position.y, 0.5);
});

it('refuses work once disposed of, and its bodies keep their last values', () => {
  const { sim, body } = scene();
  const { position } = body;
  sim.dispose();
  expectError(() => sim.step(1 / 60), 'DISPOSED');
  expectError(() => sim.addBody({ shape: ball(1) }), 'DISPOSED');
  expectError(() => body.setVelocity([1, 0, 0]), 'DISPOSED');
  expect(body.position).toEqual(position);
});

it.each([
  { velocity: [1e12, -1e12, 0] },
  { angularVelocity: [1e9, 3e9, -2e9] },
  { mass: 1e-20, quadraticDrag: 1e6, velocity: [0, -100, 0] },
  { mass: 1e20, friction: 1e9, velocity: [5, -5, 0] },
])('stays finite with %j', (options) => {
  const { sim, body } = scene();
  const other = sim.addBody({ shape: block(0.1, 0.2, 0.3), pose: at(0.1, 1.6, 0), ...options });
  run(sim, 0.2);
  const values = [body, other].flatMap((one) =>
    [one.position, one.rotation, one.velocity].flatMap(Object.values),
  );
  expect(values.filter((value) => !Number.isFinite(value))).toEqual([]);
});
