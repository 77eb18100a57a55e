// Events, changes of type, rollback, rolling and characters.
import { describe, expect, it } from 'vitest';
import { capsule, triangleMesh } from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import {
  addFloor,
  at,
  ball,
  block,
  expectNear,
  G,
  run,
  sheet,
  simulation,
  speedOf,
  vector,
  WEIGHTLESS,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';

/** Each event as a line, by the bodies' `data`. */
function eventsOf(sim, seconds) {
  const lines = [];
  run(sim, seconds, 60, () => {
    for (const kind of ['began', 'ended']) {
      for (const { a, b } of sim[kind]) lines.push(`${kind} ${a.data} ${b.data}`);
    }
  });
  return lines;
}

describe('events', () => {
  it('tell of a landing once, through sleep, until the body leaves or is removed', () => {
    const sim = simulation();
    addFloor(sim, { data: 'floor' });
    const crate = sim.addBody({ shape: block(0.5), pose: at(0, 1, 0), data: 'crate' });
    expect(eventsOf(sim, 0.3)).toEqual([]);
    expect(eventsOf(sim, 2)).toEqual(['began floor crate']);
    expect(crate.sleeping).toBe(true);
    crate.setVelocity([0, 3, 0]);
    expect(eventsOf(sim, 1)).toEqual(['ended floor crate', 'began floor crate']);
    sim.remove(crate);
    sim.addBody({ shape: block(0.5), pose: at(0, 0.5, 0), data: 'heir' });
    expect(eventsOf(sim, 1).sort()).toEqual(['began floor heir', 'ended floor crate']);
  });

  it.each([
    ['dynamic', 2],
    ['dynamic', 500],
    ['kinematic', 2],
  ])('tell of a %s body that passes a sensor at %i m/s, unhindered', (type, speed) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    sim.addBody({ shape: block(0.1, 1, 1), type: 'fixed', sensor: true, data: 'gate' });
    const body = sim.addBody({
      shape: ball(0.1),
      type,
      pose: at(-1, 0, 0),
      velocity: [speed, 0, 0],
      data: 'ball',
    });
    expect(eventsOf(sim, 1)).toEqual(['began gate ball', 'ended gate ball']);
    expectNear(body.position.x, speed - 1, 1e-9);
  });

  it('tell of a sleeper that a sensor is put around, and taken from', () => {
    const sim = simulation();
    addFloor(sim, { data: 'floor' });
    const crate = sim.addBody({ shape: block(0.5), pose: at(0, 0.5, 0), data: 'crate' });
    run(sim, 1);
    const zone = sim.addBody({
      shape: triangleMesh(meshes.box({ size: 4 })),
      type: 'fixed',
      sensor: true,
      data: 'zone',
    });
    expect(eventsOf(sim, 0.1)).toEqual(['began crate zone']);
    zone.setPose(at(9, 0, 0));
    expect(eventsOf(sim, 0.1)).toEqual(['ended crate zone']);
    expect(crate.sleeping).toBe(true);
  });
});

it('scales gravity, and damps spin exponentially', () => {
  const sim = simulation();
  const body = sim.addBody({
    shape: ball(1),
    gravityScale: -0.5,
    angularDamping: 2,
    angularVelocity: [0, 3, 0],
  });
  run(sim, 1);
  expectNear(body.position.y, G / 4, 1e-9);
  expectNear(body.angularVelocity.y, 3 * Math.exp(-2), 1e-9);
});

describe('a change of type', () => {
  it('freezes, carries and drops a body, whose joint stays where it was', () => {
    const sim = simulation();
    const beam = sim.addBody({ shape: triangleMesh(meshes.box({ centre: [3, 0, 0] })), mass: 2 });
    const lamp = sim.addBody({ shape: ball(0.1), pose: at(3, -2, 0), mass: 1 });
    sim.addBallJoint({ a: lamp, b: beam, anchor: [3, -1, 0] });
    beam.setType('fixed');
    run(sim, 1);
    expect([beam.type, beam.mass, beam.collider.fixed]).toEqual(['fixed', Infinity, true]);
    expect(vector(lamp.position).distanceTo({ x: 3, y: -2, z: 0 })).toBeLessThan(1e-4);
    beam.setType('kinematic');
    beam.setVelocity([0, 1, 0]);
    run(sim, 1);
    expectNear(lamp.position.y, -1);
    beam.setType('dynamic');
    run(sim, 1);
    expectNear(beam.position.y, 2 - G / 2);
    expectNear(lamp.position.y, -G / 2);
    expect(sim.world.castRay({ origin: [3, 9, 0], direction: [0, -1, 0] }).collider).toBe(
      beam.collider,
    );
  });

  it('that is refused changes nothing', () => {
    const sim = simulation();
    const ground = sim.addBody({
      shape: triangleMesh(sheet(1, 1, (u, v) => [u, 0, v])),
      type: 'fixed',
    });
    expectError(() => ground.setType('dynamic'), 'INVALID_GEOMETRY', /thin shell/);
    expectError(() => ground.setType('static'), 'INVALID_OPTION', /type/);
    expect(ground.type).toBe('fixed');
  });
});

describe('a snapshot', () => {
  function scene() {
    const sim = simulation();
    addFloor(sim);
    const shapes = [
      block(0.3),
      ball(0.3),
      triangleMesh(meshes.torus({ radius: 0.3, tube: 0.1, segments: 8, sides: 4 })),
    ];
    const bodies = Array.from({ length: 9 }, (_, i) =>
      sim.addBody({
        shape: shapes[i % 3],
        pose: at(0.1 * Math.sin(i), 0.5 + 0.85 * i, 0.02 * i),
        restitution: 0.2,
        data: i,
      }),
    );
    const hinge = sim.addHinge({
      a: bodies[3],
      b: bodies[4],
      anchor: [0, 3.5, 0],
      axis: [0, 0, 1],
      motor: { velocity: 2 },
    });
    sim.addBallJoint({ a: bodies[8], anchor: [2, 7, 0], breakForce: 0.6 });
    const ram = sim.addBody({ shape: block(0.3), type: 'kinematic', pose: at(-1, 0.3, 0) });
    run(sim, 0.4);
    ram.setPose(at(-0.9, 0.3, 0));
    bodies[0].applyForce([1, 0, 0]);
    return { sim, bodies, hinge, ram };
  }

  /** Changes all that can be changed. */
  function play({ sim, bodies, hinge, ram }) {
    const events = eventsOf(sim, 0.3);
    const newcomer = sim.addBody({ shape: ball(0.2), pose: at(0, 3, 0.5) });
    sim.addFixedJoint({ a: newcomer, b: bodies[5], anchor: [0, 3, 0] });
    hinge.setMotor({ position: 1 });
    bodies[1].setType('fixed');
    ram.setVelocity([1, 0, 0]);
    events.push(...eventsOf(sim, 0.3));
    sim.remove(bodies[3]);
    events.push(...eventsOf(sim, 0.6));
    const states = [...bodies, newcomer].map((body) => [
      body.position,
      body.rotation,
      body.velocity,
      body.angularVelocity,
    ]);
    return { events, states, angle: hinge.angle };
  }

  it('gives the same bits after each restore, as if none had been taken', () => {
    const given = scene();
    const snapshot = given.sim.snapshot();
    const ray = { origin: [0, 20, 0], direction: [0, -1, 0] };
    const { distance } = given.sim.world.castRay(ray);
    const expected = play(scene());
    for (let i = 0; i < 3; i++) {
      expect(play(given)).toEqual(expected);
      given.sim.restore(snapshot);
      expect(given.sim.world.castRay(ray).distance).toBe(distance);
    }
  });

  it('can be gone forward to, as well as back', () => {
    const given = scene();
    const early = given.sim.snapshot();
    play(given);
    const late = given.sim.snapshot();
    const ending = () => [
      eventsOf(given.sim, 0.5),
      given.bodies.slice(4).map(({ position }) => position),
    ];
    const expected = ending();
    given.sim.restore(early);
    run(given.sim, 0.1);
    given.sim.restore(late);
    expect(ending()).toEqual(expected);
  });

  it('that was taken after a joint broke has it broken', () => {
    const sim = simulation();
    const joint = sim.addBallJoint({
      a: sim.addBody({ shape: ball(1) }),
      anchor: [0, 2, 0],
      breakForce: 1,
    });
    const before = sim.snapshot();
    sim.step(1 / 60);
    const after = sim.snapshot();
    sim.restore(before);
    expect(joint.broken).toBe(false);
    sim.restore(after);
    expect([joint.broken, sim.broken.length]).toEqual([true, 1]);
  });

  it("is refused if it is another simulation's, or needs a shape that is gone", () => {
    const sim = simulation();
    expectError(() => sim.restore(simulation().snapshot()), 'INVALID_OPTION', /snapshot/);
    const shape = ball(1);
    const body = sim.addBody({ shape });
    const snapshot = sim.snapshot();
    sim.remove(body);
    shape.dispose();
    const other = sim.addBody({ shape: ball(1) });
    expectError(() => sim.restore(snapshot), 'DISPOSED', /snapshot/);
    run(sim, 1);
    expectNear(speedOf(other), G, 1e-9);
  });
});

describe('a ball on ground that undulates by 2 cm', () => {
  function speedAfter(wavelength, radius, options) {
    const wave = (length) => Math.sin((2 * Math.PI * length) / wavelength);
    const ground = sheet(200, 32, (u, v) => {
      const [x, z] = [50 * u - 2, 16 * v - 8];
      return [x, 0.02 * wave(x) * wave(z + wavelength / 4), z];
    });
    const sim = simulation();
    sim.addBody({ shape: triangleMesh(ground), type: 'fixed' });
    const body = sim.addBody({
      shape: ball(radius),
      pose: at(0, radius, 0),
      velocity: [5, 0, 0],
      angularVelocity: [0, 0, -5 / radius],
      ...options,
    });
    run(sim, 8);
    return speedOf(body);
  }

  it.each([
    [6, 0.3],
    [4, 0.1],
  ])('every %i m keeps rolling, with radius %f', (wavelength, radius) => {
    const speed = speedAfter(wavelength, radius);
    expectNear(speed, speedAfter(wavelength, radius, { rollingResistance: 0 }), 0.02);
    expect(speed).toBeGreaterThan(4.5);
  });

  it('is slowed by a resistance that is asked for', () => {
    expect(speedAfter(6, 0.3, { rollingResistance: 0.06 })).toBeLessThan(2.5);
  });
});

describe('a push', () => {
  it.each([
    [2, 1.5],
    [1000, 0.3],
  ])('of 300 N takes %i kg to %f m/s in a second', (mass, speed) => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const body = sim.addBody({ shape: block(0.5), mass });
    for (let i = 0; i < 60; i++) {
      body.push({ velocity: [1.5, 0, 0], maxForce: 300 });
      sim.step(1 / 60);
    }
    expectNear(body.velocity.x, speed, 1e-9);
  });

  it.each(['addFixedJoint', 'addBallJoint'])(
    'on a handle moves the crate that %s joins to it',
    (join) => {
      const sim = simulation();
      addFloor(sim);
      const crate = sim.addBody({ shape: block(0.3), pose: at(0, 0.3, 0), mass: 40 });
      const handle = sim.addBody({ shape: block(0.1), pose: at(0.4, 0.2, 0), mass: 1 });
      sim[join]({ a: handle, b: crate, anchor: [0.3, 0.2, 0] });
      for (let i = 1; i <= 60; i++) {
        handle.push({ velocity: [1.5, 0, 0], maxForce: 450 });
        sim.step(1 / 60);
        if (i === 10) expectNear(crate.velocity.x, (450 / 41 - 0.5 * G) / 6, 0.02);
      }
      expectNear(crate.velocity.x, 1.5, 0.01);
    },
  );

  it('does not brake what is faster', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    const body = sim.addBody({ shape: block(0.5), velocity: [3, 1, 0] });
    body.push({ velocity: [1.5, 0, 0], maxForce: 300 });
    sim.step(1 / 60);
    expect(body.velocity).toEqual({ x: 3, y: 1, z: 0 });
  });

  it.each([
    [0, 0],
    [10, 0.5],
    [Infinity, 0.25 * G],
  ])('by friction, with a pushForce of %f, drags 10 kg to %f m/s', (pushForce, speed) => {
    const sim = simulation();
    addFloor(sim, { type: 'kinematic', velocity: [5, 0, 0], pushForce });
    const crate = sim.addBody({ shape: block(0.5), pose: at(0, 0.5, 0), mass: 10 });
    run(sim, 0.5);
    expect(crate.velocity.x).toBeCloseTo(speed, 1);
  });

  it('by a kinematic body is no harder than its pushForce', () => {
    const sim = simulation({ gravity: WEIGHTLESS });
    sim.addBody({ shape: ball(0.5), type: 'kinematic', velocity: [0.2, 0, 0], pushForce: 50 });
    const body = sim.addBody({ shape: block(0.5), pose: at(1, 0, 0), mass: 100 });
    run(sim, 0.2);
    expect(body.velocity.x).toBeGreaterThan(0.09);
    expect(body.velocity.x).toBeLessThan(0.102);
  });

  it.each([
    [10, 3.5, 4.5],
    [500, 1.1, 1.2],
  ])('lets a character walk against a crate of %i kg to between %f and %f', (mass, least, most) => {
    const sim = simulation();
    addFloor(sim);
    const crate = sim.addBody({ shape: block(0.5), pose: at(2, 0.5, 0), mass });
    const shape = capsule({ radius: 0.35, halfHeight: 0.55 });
    const player = sim.addBody({ shape, type: 'kinematic', pose: at(0, 0.91, 0), pushForce: 0 });
    for (let i = 0; i < 180; i++) {
      const { position, hits } = sim.world.moveAndSlide(player.collider, [1.5 / 60, -0.01, 0]);
      for (const { collider } of hits) collider.data.push({ velocity: [1.5, 0, 0], maxForce: 400 });
      player.setPose({ position });
      sim.step(1 / 60);
    }
    expect(player.position.x).toBeGreaterThan(least);
    expect(player.position.x).toBeLessThan(most);
    expect(crate.position.x - player.position.x).toBeCloseTo(0.85, 1);
  });

  it.each([0.2, 2, 8])('lets a motor lift a character at %f m/s', (velocity) => {
    const sim = simulation();
    const lift = sim.addBody({ shape: block(2, 0.1, 2), pose: at(0, -0.1, 0), mass: 100 });
    const motor = { velocity, maxForce: 1e5 };
    sim.addSlider({ a: lift, anchor: [0, 0, 0], axis: [0, 1, 0], motor });
    const shape = capsule({ radius: 0.35, halfHeight: 0.55 });
    const player = sim.addBody({ shape, type: 'kinematic', pose: at(0, 0.9, 0), pushForce: 0 });
    for (let i = 0; i < 120; i++) {
      player.setPose({ position: sim.world.moveAndSlide(player.collider, [0, -0.01, 0]).position });
      sim.step(1 / 60);
    }
    expectNear(lift.position.y + 0.1, 2 * velocity, 0.01);
    expectNear(player.position.y - 0.9, 2 * velocity, 0.02);
  });
});
