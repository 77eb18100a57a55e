import { describe, expect, it } from 'vitest';
import { expectError } from '../support/checks.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  quaternion,
  run,
  simulation,
  speedOf,
  totalsOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';

const ORIGIN = [0, 0, 0];
const Z = [0, 0, 1];

/** The mean time between the downward crossings of 0. */
function periodOf(sim, seconds, rate, measure) {
  const crossings = [];
  let last = measure();
  run(sim, seconds, rate, (time) => {
    const now = measure();
    if (last > 0 && now <= 0) crossings.push(time - now / (now - last) / rate);
    last = now;
  });
  return (crossings.at(-1) - crossings[0]) / (crossings.length - 1);
}

describe.each([30, 60, 240])('at %i steps a second', (rate) => {
  it.each([
    ['ball joint', (sim, a) => sim.addBallJoint({ a, anchor: ORIGIN })],
    ['rod', (sim, a) => sim.addDistanceJoint({ a, anchor: a.position, anchorB: ORIGIN })],
    [
      'rope',
      (sim, a) => sim.addDistanceJoint({ a, anchor: a.position, anchorB: ORIGIN, limits: [0, 1] }),
    ],
  ])('a conical pendulum on a %s keeps its height, period and tension', (_, hang) => {
    const [sine, cosine] = [Math.sin(0.8), Math.cos(0.8)];
    const spin = Math.sqrt(G / cosine);
    const sim = simulation();
    const bob = sim.addBody({
      shape: ball(0.02),
      mass: 3,
      pose: at(sine, -cosine, 0),
      velocity: [0, 0, -spin * sine],
      angularVelocity: [0, spin, 0],
    });
    const joint = hang(sim, bob);
    expectNear(
      periodOf(sim, 10, rate, () => bob.position.x),
      (2 * Math.PI) / spin,
    );
    expectNear(bob.position.y, -cosine, 0.01);
    expectNear(joint.force, (3 * G) / cosine, 0.01);
  });

  it.each([0.5, 2, 6])('a spring of %f Hz keeps its period and its energy', (frequency) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const [a, b] = [1, 4].map((mass, i) =>
      sim.addBody({ shape: ball(0.1), mass, pose: at(3 * i, 0, 0) }),
    );
    const spring = sim.addDistanceJoint({ a, b, anchor: ORIGIN, anchorB: [3, 0, 0], frequency });
    a.setVelocity([1, 0, 0]);
    expectNear(
      periodOf(sim, 3 / frequency, rate, () => 3 - spring.position),
      1 / frequency,
      0.01,
    );
    const stretch = (spring.position - 3) * 2 * Math.PI * frequency;
    expectNear(Math.hypot(stretch, a.velocity.x - b.velocity.x), 1, 0.01);
  });

  describe.each([5, 13, 40])('an undamped spring of %i Hz', (frequency) => {
    const motor = { position: 0, frequency, dampingRatio: 0 };
    const line = { anchor: [1, 0, 0], anchorB: [1, -5, 0], frequency };
    it.each([
      ['distance joint', (sim, a) => sim.addDistanceJoint({ a, ...line }), 5],
      ['slider', (sim, a) => sim.addSlider({ a, anchor: ORIGIN, axis: [0, 1, 0], motor }), 0],
      ['long arm', (sim, a) => sim.addHinge({ a, anchor: ORIGIN, axis: Z, motor }), 0],
    ])('keeps its amplitude for 4 s on a %s', (name, join, rest) => {
      const sim = simulation({ gravity: WEIGHTLESS });
      const a = sim.addBody({
        shape: ball(0.05),
        mass: 3,
        pose: at(1, 0, 0),
        velocity: [0, 1, 0],
        angularVelocity: [0, 0, name === 'long arm' ? 1 : 0],
      });
      const joint = join(sim, a);
      run(sim, 4, rate);
      const stretch = (joint.position - rest) * 2 * Math.PI * frequency;
      expectNear(Math.hypot(stretch, speedOf(a)), 1, 0.01);
    });
  });

  it.each([0.05, 0.3, 1])('a motor of 5 Hz and damping ratio %f follows its curve', (ratio) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const a = sim.addBody({ shape: block(0.5, 1, 0.02), pose: at(0.5, 0, 0), mass: 20 });
    const motor = { position: 0.1, frequency: 5, dampingRatio: ratio };
    const hinge = sim.addHinge({ a, anchor: ORIGIN, axis: [0, 1, 0], motor });
    const [decay, ring] = [ratio, Math.sqrt(1 - ratio ** 2)].map((part) => part * 10 * Math.PI);
    run(sim, 1, rate, (time) => {
      const sine = ring > 0 ? Math.sin(ring * time) / ring : time;
      const left = Math.exp(-decay * time) * (Math.cos(ring * time) + decay * sine);
      expect(Math.abs(hinge.angle / 0.1 - (1 - left))).toBeLessThan(0.015);
    });
  });

  it('a damped spring decays by its ratio, and sags by g over its squared frequency', () => {
    const sim = simulation();
    const a = sim.addBody({ shape: ball(0.1), mass: 7, pose: at(0, -1, 0) });
    const spring = sim.addDistanceJoint({
      a,
      anchor: a.position,
      anchorB: ORIGIN,
      frequency: 1,
      dampingRatio: 0.2,
    });
    const sag = G / (2 * Math.PI) ** 2;
    let longest = 0;
    run(sim, 8, rate, () => (longest = Math.max(longest, spring.position)));
    expectNear(longest - 1, sag * (1 + Math.exp((-0.2 * Math.PI) / Math.sqrt(0.96))), 0.01);
    expectNear(spring.position - 1, sag, 0.01);
  });

  it('a slider runs down its rail at g sin a, and stops at its limit', () => {
    const sim = simulation();
    const a = sim.addBody({ shape: block(0.2), mass: 2 });
    const axis = [Math.cos(0.4), -Math.sin(0.4), 0];
    const slider = sim.addSlider({ a, anchor: [0.1, 0.5, 0.3], axis, limits: [-1, 3] });
    run(sim, 1, rate);
    expectNear(slider.position, (G * Math.sin(0.4)) / 2);
    expectNear(slider.force, 2 * G * Math.cos(0.4));
    run(sim, 2, rate);
    expectNear(slider.position, 3, 1e-3);
    expect(a.rotation.w).toBeCloseTo(1, 6);
    expect(a.sleeping).toBe(true);
  });

  it('a motor speeds a wheel up by its torque, to its velocity, and can brake it', () => {
    const sim = simulation();
    const a = sim.addBody({ shape: ball(0.5), mass: 10 });
    const hinge = sim.addHinge({ a, anchor: ORIGIN, axis: Z, motor: { velocity: 5, maxForce: 2 } });
    run(sim, 1, rate);
    expectNear(a.angularVelocity.z, 2);
    run(sim, 3, rate);
    expectNear(hinge.angle, 6.25 + 7.5);
    hinge.setMotor(null);
    run(sim, 1, rate);
    expectNear(a.angularVelocity.z, 5);
    hinge.setMotor({ maxForce: 3 });
    run(sim, 1, rate);
    expectNear(a.angularVelocity.z, 2);
  });

  it('a motor springs a door to a position at its frequency', () => {
    const sim = simulation();
    const a = sim.addBody({ shape: block(0.5, 1, 0.02), pose: at(0.5, 0, 0), mass: 20 });
    const motor = { position: 0.5, frequency: 1, dampingRatio: 0 };
    const hinge = sim.addHinge({ a, anchor: ORIGIN, axis: [0, 1, 0], motor });
    expectNear(
      periodOf(sim, 4, rate, () => hinge.angle - 0.5),
      1,
    );
    hinge.setMotor({ position: -1 });
    run(sim, 1, rate);
    expectNear(hinge.angle, -1);
  });

  it.each([0.98, 1.02])('a slider motor with %f of the weight lifts or sinks', (share) => {
    const sim = simulation();
    const a = sim.addBody({ shape: block(0.2), mass: 50 });
    const motor = { velocity: 1, maxForce: share * 50 * G };
    const slider = sim.addSlider({ a, anchor: ORIGIN, axis: [0, 1, 0], motor });
    run(sim, 2, rate);
    expectNear(slider.position, 2 * (share - 1) * G);
  });
});

it('a rope lets a weight fall freely, and then holds it', () => {
  const sim = simulation();
  const a = sim.addBody({ shape: ball(0.1), pose: at(0, -1, 0) });
  const rope = sim.addDistanceJoint({ a, anchor: a.position, anchorB: ORIGIN, limits: [0, 3] });
  run(sim, 0.5);
  expectNear(rope.position, 1 + G / 8, 1e-9);
  run(sim, 2, 60, () => expect(rope.position).toBeLessThan(3.001));
  expectNear(a.position.y, -3, 1e-3);
});

it('two bodies with a fixed joint move as one', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const [a, b] = [1, 3].map((mass, i) =>
    sim.addBody({ shape: ball(0.5), mass, pose: at(2 * i, 0, 0) }),
  );
  sim.addFixedJoint({ a, b, anchor: [1, 0, 0] });
  a.applyImpulse([0, 2, 0]);
  run(sim, 5);
  const spin = (-2 * 1.5) / (0.4 + 1.5 ** 2 + 3 * 0.5 ** 2);
  for (const body of [a, b]) expectNear(body.angularVelocity.z, spin);
  expectNear(vector(a.position).distanceTo(b.position), 2, 1e-4);
  expect(quaternion(a.rotation).angleTo(quaternion(b.rotation))).toBeLessThan(1e-4);
});

it('a ball joint keeps to its cone and its twist', () => {
  const sim = simulation();
  const a = sim.addBody({
    shape: block(0.5, 0.1, 0.1),
    pose: at(0.5, 0, 0),
    angularVelocity: [9, 0, 0],
  });
  const joint = sim.addBallJoint({ a, anchor: ORIGIN, swingLimit: 0.6, twistLimits: [-0.2, 0.3] });
  let twist = 0;
  run(sim, 1, 60, () => {
    twist = Math.max(twist, joint.position);
    expect(Math.acos(2 * a.position.x)).toBeLessThan(0.6 * 1.01);
  });
  expectNear(twist, 0.3, 0.01);
  expectNear(Math.acos(2 * a.position.x), 0.6, 0.01);
});

it('a crank turns a parallelogram, which is a loop', () => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const add = (x, y, mass) => sim.addBody({ shape: block(0.2), pose: at(x, y, 0), mass, mask: 0 });
  const [base, left, right, top] = [
    add(1, 0, 1000),
    add(0, 0.5, 1),
    add(2, 0.5, 1),
    add(1, 1, 100),
  ];
  const crank = sim.addHinge({ a: left, b: base, anchor: ORIGIN, axis: Z, motor: { velocity: 1 } });
  const rocker = sim.addHinge({ a: right, b: base, anchor: [2, 0, 0], axis: Z });
  sim.addHinge({ a: top, b: left, anchor: [0, 1, 0], axis: Z });
  sim.addHinge({ a: top, b: right, anchor: [2, 1, 0], axis: Z });
  run(sim, 1);
  expectNear(crank.angle, 1, 0.02);
  expectNear(rocker.angle, crank.angle, 0.01);
});

it('a loop of light links swings 1,000 times their mass as a pendulum', () => {
  const sim = simulation();
  const add = (x, y, mass) => sim.addBody({ shape: block(0.1), pose: at(x, y, 0), mass, mask: 0 });
  const [beam, load] = [add(0, 0, 1), add(0, -1, 1000)];
  sim.addFixedJoint({ a: beam, anchor: ORIGIN });
  for (const x of [-1, 1]) {
    const a = add(x, -0.5, 1);
    sim.addHinge({ a, b: beam, anchor: [x, 0, 0], axis: Z });
    sim.addHinge({ a, b: load, anchor: [x, -1, 0], axis: Z });
  }
  load.setVelocity([0.3, 0, 0]);
  expectNear(
    periodOf(sim, 6, 60, () => load.position.x),
    (2 * Math.PI) / Math.sqrt(G),
  );
  expectNear(Math.hypot(load.position.x * Math.sqrt(G), load.velocity.x), 0.3, 0.01);
  expect(Math.abs(load.rotation.z)).toBeLessThan(1e-4);
});

it.each([
  ['addBallJoint', 'stops, as a limb', true],
  ['addHinge', 'rolls on, as a wheel', false],
])('a ball that %s ties to a post %s', (join, _, stops) => {
  const sim = simulation();
  addFloor(sim);
  const pose = at(1, 0.1, 0);
  const a = sim.addBody({ shape: ball(0.1), pose, velocity: [0, 0, 0.2] });
  const hub = sim.addBody({ shape: ball(0.05), pose: at(0, 0.1, 0), mask: 0 });
  sim.addHinge({ a: hub, anchor: hub.position, axis: [0, 1, 0] });
  sim[join]({ a, b: hub, anchor: hub.position, axis: [1, 0, 0] });
  run(sim, 5);
  expect(a.sleeping).toBe(stops);
  expect(speedOf(a) > 0.1).toBe(!stops);
});

it('a line of 20 ropes swings 1,000 times the mass of its beads', () => {
  const sim = simulation();
  let last;
  for (let i = 1; i <= 20; i++) {
    const a = sim.addBody({ shape: ball(0.05), mass: i === 20 ? 1000 : 1, pose: at(0, -i / 4, 0) });
    sim.addDistanceJoint({
      a,
      b: last,
      anchor: a.position,
      anchorB: [0, (1 - i) / 4, 0],
      limits: [0, 0.25],
    });
    last = a;
  }
  last.setVelocity([3, 0, 0]);
  run(sim, 4, 60, () => expect(vector(last.position).length()).toBeLessThan(5 * 1.02));
});

it('a net with 25 loops catches a ball 100 times the mass of a plate, and stills it', () => {
  const sim = simulation();
  const shape = block(0.2, 0.03, 0.2);
  const plates = [];
  for (let i = 0; i < 36; i++) {
    const [x, z] = [Math.floor(i / 6) / 2, (i % 6) / 2];
    const a = sim.addBody({ shape, mass: 1, pose: at(x, 0, z), group: 2, mask: 1 });
    if (x > 0) sim.addBallJoint({ a, b: plates[i - 6], anchor: [x - 0.25, 0, z] });
    if (z > 0) sim.addBallJoint({ a, b: plates[i - 1], anchor: [x, 0, z - 0.25] });
    if (x % 2.5 === 0 && z % 2.5 === 0) sim.addBallJoint({ a, anchor: [x, 0, z] });
    plates.push(a);
  }
  const load = sim.addBody({ shape: ball(0.5), mass: 100, pose: at(1.25, 1, 1.25) });
  run(sim, 4, 60, () => expect(load.position.y).toBeGreaterThan(0.1));
  expect(speedOf(load)).toBeLessThan(0.1);
});

it('a motor with no limit stalls against the floor', () => {
  const sim = simulation();
  addFloor(sim);
  const a = sim.addBody({ shape: block(0.2), pose: at(0, 0.5, 0) });
  sim.addSlider({ a, anchor: a.position, axis: [0, 1, 0], motor: { velocity: -1 } });
  run(sim, 2);
  expectNear(a.position.y, 0.2, 0.02);
});

it.each([0.98, 1.02])('a joint that can bear %f of a weight breaks or holds', (share) => {
  const sim = simulation();
  const a = sim.addBody({ shape: ball(0.1), mass: 5, pose: at(0, -1, 0) });
  const joint = sim.addBallJoint({ a, anchor: ORIGIN, breakForce: share * 5 * G });
  sim.step(1 / 60);
  expect(joint.broken).toBe(share < 1);
  expect(sim.broken.map((one) => one === joint)).toEqual(share < 1 ? [true] : []);
  expectNear(joint.force, 5 * G);
  run(sim, 1);
  expect(sim.broken).toEqual([]);
  expect(speedOf(a)).toBeCloseTo(share < 1 ? G + ((1 - share) * G) / 60 : 0, 3);
});

it.each([
  [10, 0, 10],
  [60_000, 0, 10],
  [1000, 0.5, 10],
  [60_000, 1, 10],
  [1000, 0, 200],
  [1000, 0, 0.5],
])('a joint of %f N takes only that from a blow (bounce %f, %f m/s)', (limit, bounce, speed) => {
  const sim = simulation({ gravity: WEIGHTLESS });
  const pane = sim.addBody({ shape: block(0.05, 1, 1), mass: 5 });
  const joint = sim.addFixedJoint({ a: pane, anchor: ORIGIN, breakForce: limit });
  const wrecker = sim.addBody({
    shape: ball(0.3),
    mass: 500,
    pose: at(-0.5, 0, 0),
    velocity: [speed, 0, 0],
    restitution: bounce,
  });
  run(sim, 0.5);
  expect(joint.broken).toBe(true);
  expectNear(500 * (speed - wrecker.velocity.x) - 5 * pane.velocity.x, limit / 60);
  expect(pane.velocity.x).toBeLessThan(speed * (1 + bounce));
});

it('a restore that brings a joint back leaves later joints in the same order', () => {
  const sim = simulation();
  const add = (x) => sim.addBody({ shape: block(0.1), pose: at(x, 0, x / 3), mass: 1 + x });
  const [hub, first, second] = [5, 1, 2].map(add);
  const spokes = [first, second].map((a) => sim.addBallJoint({ a, b: hub, anchor: ORIGIN }));
  const snapshot = sim.snapshot();
  const play = () => {
    sim.remove(hub);
    sim.addBallJoint({ a: first, anchor: ORIGIN, swingLimit: 0.1 });
    sim.addBallJoint({ a: second, b: first, anchor: [1.5, 0.2, 0], swingLimit: 0.1 });
    run(sim, 1);
    const { position } = second;
    sim.restore(snapshot);
    return position;
  };
  const before = play();
  sim.remove(spokes[0]);
  sim.restore(snapshot);
  expect(play()).toEqual(before);
});

it.each([
  [0.02, 1],
  [0.005, 1],
  [0.3, 30],
  [0.05, 30],
])('a tail in cones of %f with %i kg at its tip comes to rest on them', (swingLimit, tip) => {
  const sim = simulation();
  let last;
  let sag = 0;
  for (let i = 0; i < 5; i++) {
    const [b, mass, pose] = [last, i === 4 ? tip : 1, at(0.2 + 0.4 * i, 0, 0)];
    const shape = block(0.15, 0.04, 0.04);
    last = sim.addBody({ shape, pose, mass, angularDamping: 1, linearDrag: mass });
    sim.addBallJoint({ a: last, b, anchor: [0.4 * i, 0, 0], swingLimit });
    sag += (i === 4 ? 0.2 : 0.4) * Math.sin((i + 1) * swingLimit);
  }
  last.setVelocity([0, 0, 1]);
  run(sim, 16);
  expect(speedOf(last)).toBeLessThan(0.02);
  expectNear(-last.position.y, sag, 0.02);
});

it.each([
  ['brakes', 6, 300, { motor: { velocity: 0 } }, 0],
  ['brakes', 20, 1, { motor: { velocity: 0 } }, 0],
  ['limits', 6, 300, { limits: [-0.05, 0.05] }, 0.05],
  ['limits', 20, 1, { limits: [-0.05, 0.05] }, 0.05],
])('%s hold out an arm of %i links with %i kg at its tip', (_, count, tip, options, bend) => {
  const sim = simulation();
  let last;
  let sag = 0;
  for (let i = 0; i < count; i++) {
    const [b, isTip, pose] = [last, i === count - 1, at(0.2 + 0.4 * i, 0, 0)];
    last = sim.addBody({ shape: block(0.15, 0.04, 0.04), pose, mass: isTip ? tip : 1 });
    sim.addHinge({ a: last, b, anchor: [0.4 * i, 0, 0], axis: Z, ...options });
    sag += (isTip ? 0.2 : 0.4) * Math.sin((i + 1) * bend);
  }
  run(sim, 5);
  expect(last.sleeping).toBe(true);
  expect(last.position.y).toBeCloseTo(-sag, 2);
});

it('a chain that is jerked breaks at its weakest link alone', () => {
  const sim = simulation();
  let last;
  const joints = [300, 300, 200, 300].map((breakForce, i) => {
    const b = last;
    last = sim.addBody({ shape: ball(0.1), mass: i === 3 ? 10 : 0.1, pose: at(0, -i - 1, 0) });
    return sim.addBallJoint({ a: last, b, anchor: [0, -i - 0.5, 0], breakForce });
  });
  last.applyForce([0, -1000, 0]);
  run(sim, 0.5);
  expect(joints.map(({ broken }) => broken)).toEqual([false, false, true, false]);
});

it('a chain of rods swings 1,000 times the mass of its beads, and keeps its length', () => {
  const sim = simulation();
  const beads = [];
  for (let i = 1; i <= 8; i++) {
    const a = sim.addBody({ shape: ball(0.05), mass: i === 8 ? 1000 : 1, pose: at(i / 4, 0, 0) });
    sim.addDistanceJoint({ a, b: beads.at(-1), anchor: a.position, anchorB: [(i - 1) / 4, 0, 0] });
    beads.push(a);
  }
  run(sim, 3, 60, () => expect(vector(beads[7].position).length()).toBeLessThan(2.01));
  expect(Math.abs(totalsOf(beads, G).energy)).toBeLessThan(0.02 * 1000 * G * 2);
});

it.each([
  [/swingLimit/, 'addBallJoint', { swingLimit: 4 }],
  [/twistLimits\[1\]/, 'addBallJoint', { twistLimits: [1, 0] }],
  [/breakForce/, 'addFixedJoint', { breakForce: -1 }],
  [/no option/, 'addFixedJoint', { axis: Z }],
  [/axis/, 'addSlider', {}],
  [/motor.velocity/, 'addSlider', { axis: Z, motor: { velocity: NaN } }],
  [/did you mean maxForce/, 'addHinge', { axis: Z, motor: { maxforce: 1 } }],
  [/no position/, 'addHinge', { axis: Z, motor: { frequency: 1 } }],
  [/anchorB/, 'addDistanceJoint', {}],
  [/no length/, 'addDistanceJoint', { anchorB: ORIGIN }],
  [/frequency/, 'addDistanceJoint', { anchorB: Z, dampingRatio: 1 }],
])('refuses %s in %s, and joins nothing', (pattern, method, options) => {
  const sim = simulation();
  const a = sim.addBody({ shape: ball(1) });
  expectError(() => sim[method]({ a, anchor: ORIGIN, ...options }), 'INVALID_OPTION', pattern);
  run(sim, 1);
  expectNear(speedOf(a), G, 1e-9);
});
