// As shape-operations.js, for simulations.
import assert from 'node:assert/strict';
import { memberPlans } from './members.js';
import { bound } from './shape-operations.js';
import { anyPoint, BROAD_PHASES } from './values.js';

const isBody = (member) => 'collider' in member;

const stateOf = (member) =>
  isBody(member)
    ? ['position', 'rotation', 'velocity', 'angularVelocity'].flatMap((name) =>
        Object.values(member[name]),
      )
    : [member.position, member.force, Number(member.broken)];

export function simulationOperations({ api, random, shapes, meshes, simulations }) {
  const { creating, recordOf, within, removal, adding, onMember, place } = memberPlans(random);
  const shape = () => (random.integer(0, 1) ? shapes : meshes).take();
  const sometimes = (value) => (random.integer(0, 2) ? undefined : value);
  const type = () => random.pick(['dynamic', 'dynamic', 'fixed', 'kinematic']);
  const range = () =>
    random.pick([
      [0, 0],
      [-random.unit(), random.unit()],
      [0.5, 1],
    ]);
  const spring = () => ({
    frequency: random.pick([1, 30, 500]),
    dampingRatio: random.integer(0, 2),
  });
  const motor = () => ({
    ...random.pick([{ velocity: random.between(-9, 9) }, { position: random.unit(), ...spring() }]),
    maxForce: sometimes(20),
  });
  const axial = () => ({
    axis: random.direction(),
    limits: sometimes(range()),
    motor: sometimes(motor()),
  });
  const joining = (name, optionsOf) =>
    adding(simulations, name, (member) => {
      const a = member((each) => each.type === 'dynamic');
      const b = random.integer(0, 2) ? member((each) => isBody(each) && each !== a) : undefined;
      const breakForce = sometimes(random.between(1, 50));
      return { a, b, anchor: anyPoint(random), breakForce, ...optionsOf() };
    });

  /** So that there is something to join and to steer from the start. */
  function populate(simulation) {
    const shape = shapes.put(api.capsule({ radius: 0.3, halfHeight: 0.3 }));
    for (const type of ['dynamic', 'dynamic', 'kinematic'])
      recordOf(simulation).members.push(simulation.addBody({ shape, pose: place(), type }));
  }
  simulations.items.forEach(populate);

  return {
    Simulation: [
      0.3,
      () => ({
        ...creating(simulations, api.Simulation, {
          gravity: [0, -9, 0],
          broadPhase: random.pick(BROAD_PHASES),
        }),
        after: (made) => populate(simulations.put(made)),
      }),
    ],
    addBody: [
      10,
      adding(simulations, 'addBody', () => ({
        shape: shape(),
        pose: place(),
        type: type(),
        sensor: random.integer(0, 5) === 0,
        mass: random.pick([1, 1, 100]),
        restitution: random.between(0, 1),
        pushForce: sometimes(random.pick([0, 10])),
        lockRotation: random.integer(0, 7) === 0,
      })),
    ],
    addHinge: [2, joining('addHinge', axial)],
    addSlider: [2, joining('addSlider', axial)],
    addFixedJoint: [2, joining('addFixedJoint', () => ({}))],
    addBallJoint: [
      2,
      joining('addBallJoint', () => ({
        axis: random.direction(),
        swingLimit: sometimes(random.between(0, 3)),
        twistLimits: sometimes(range()),
      })),
    ],
    addDistanceJoint: [
      2,
      joining('addDistanceJoint', () => ({
        anchorB: anyPoint(random),
        ...random.pick([{}, { limits: [0, random.between(0, 3)] }, spring()]),
      })),
    ],
    setMotor: [2, onMember(simulations, 'setMotor', () => [random.pick([null, motor(), motor()])])],
    'simulation.remove': [2, within(simulations, removal)],
    applyImpulse: [
      3,
      onMember(simulations, 'applyImpulse', () => [random.point(), random.point()]),
    ],
    applyForce: [1, onMember(simulations, 'applyForce', () => [random.point(50), random.point()])],
    applyTorque: [1, onMember(simulations, 'applyTorque', () => [random.point(50)])],
    setVelocity: [1, onMember(simulations, 'setVelocity', () => [random.point(20)])],
    setAngularVelocity: [1, onMember(simulations, 'setAngularVelocity', () => [random.point(20)])],
    setType: [1, onMember(simulations, 'setType', () => [type()], 'INVALID_GEOMETRY')],
    push: [1, onMember(simulations, 'push', () => [{ velocity: random.point(), maxForce: 40 }])],
    'body.setPose': [
      3,
      onMember(simulations, 'setPose', () => [place(), { teleport: sometimes(true) }]),
    ],
    'walk a character': [
      2,
      within(simulations, ({ world }, member) => {
        const body = member((each) => each.type === 'kinematic');
        const walk = (...given) => {
          const moved = world.moveAndSlide(body?.collider, ...given);
          body.setPose({ position: moved.position, rotation: body.rotation });
          return moved;
        };
        return { call: [walk, random.point(0.5), { stepHeight: 0.2, maxSlope: random.unit() }] };
      }),
    ],
    step: [
      4,
      within(simulations, (simulation, _, members) => ({
        call: [bound(simulation, 'step'), random.pick([1 / 60, 1 / 60, 1 / 240, 0])],
        after() {
          for (const joint of simulation.broken) assert.ok(joint.broken);
          for (const { impulse } of simulation.impacts) assert.ok(impulse >= 0);
        },
        always: () =>
          assert.ok(members.flatMap(stateOf).every(Number.isFinite), 'A member is not finite.'),
      })),
    ],
    snapshot: [
      1,
      within(simulations, (simulation, _, members) => ({
        call: [bound(simulation, 'snapshot')],
        after: (snapshot) => (recordOf(simulation).saved = { snapshot, members: [...members] }),
      })),
    ],
    restore: [
      1,
      within(simulations, (simulation, _, members) => {
        const { saved } = recordOf(simulation);
        return {
          call: [bound(simulation, 'restore'), saved?.snapshot],
          after: () => members.splice(0, Infinity, ...saved.members),
        };
      }),
    ],
    'replay a step': [
      1,
      within(simulations, (simulation, _, members) => {
        const play = () => {
          simulation.step(1 / 60);
          const { began, ended, broken, impacts } = simulation;
          return [
            ...members.map(stateOf),
            [began, ended, broken, impacts].map(({ length }) => length),
          ];
        };
        const replay = () => {
          const snapshot = simulation.snapshot();
          const first = play();
          simulation.restore(snapshot);
          assert.deepEqual(play(), first);
        };
        return { call: [replay] };
      }),
    ],
  };
}
