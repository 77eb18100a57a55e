// As shape-operations.js, for robots, in the worlds that the other operations change.
import assert from 'node:assert/strict';
import { bound } from './shape-operations.js';
import { anyDescription, damaged } from './urdfs.js';
import { anyPoint, anyPoints, anyPose } from './values.js';

const SAMPLES_AN_EDGE = 8;
/** A chain of a world's valid poses may multiply into a bad one. */
const OF_A_WORLD = ['INVALID_POSE', 'LIMIT_EXCEEDED'];
const OBJECTS = ['cup', 'tray'];

/** A spoilt query may be given a robot as its `out`, and would write a `distance` over the method. */
const load = async (api, ...given) => Object.preventExtensions(await api.loadRobot(...given));

export const loadAnyRobot = (api, random) => load(api, ...anyDescription(random));

/** A motion must be free at every sample before `end`, as a share of the way. */
function checkFree(robot, from, to, options, end = Infinity) {
  for (let time = 0; time <= 1 && time < end; time += 1 / SAMPLES_AN_EDGE) {
    const q = from.map((value, j) => value + time * (to[j] - value));
    assert.ok(!robot.collides(q, options), `It collides at ${time}, before ${end}.`);
  }
}

export function robotOperations({ api, random, shapes, meshes, worlds, robots }) {
  const presences = new WeakMap();
  const length = () => random.pick([0, 0, 0.05]);
  const checks = () => ({
    world: random.integer(0, 3) ? worlds.take() : undefined,
    margin: length(),
    mask: random.pick([undefined, undefined, 1]),
  });
  /** `plan` gets a robot, and ways to pick a configuration and a link. */
  const onRobot = (plan) => () => {
    const robot = robots.take();
    const q = () => robot.joints.map(() => (random.integer(0, 5) ? random.between(-2, 2) : 0));
    const { mayThrow = [], ...rest } = plan(robot, q, () => random.pick(robot.links));
    return { ...rest, mayThrow: [...mayThrow, ...OF_A_WORLD] };
  };
  const calling = (name, argumentsOf, mayThrow) =>
    onRobot((robot, q, link) => ({
      call: [bound(robot, name), ...argumentsOf(q, link)],
      mayThrow,
    }));
  const checking = (name, verify) =>
    onRobot((robot, q) => {
      const given = [q(), checks()];
      return {
        call: [bound(robot, name), ...given],
        verify: (answer) => verify(answer, robot.collides(...given)),
      };
    });
  // A spoilt timeout could be a valid one that never ends.
  const planBriefly = (robot, start, goal, options) =>
    api.planPath(
      robot,
      start,
      goal,
      options?.constructor === Object ? { ...options, timeoutMs: 5 } : options,
    );

  return {
    loadRobot: [
      1.5,
      () => ({
        call: [load.bind(null, api), ...anyDescription(random)],
        after: (made) => robots.put(made),
      }),
    ],
    'load a damaged robot': [
      1,
      () => {
        const [urdf, options] = anyDescription(random);
        return {
          call: [load.bind(null, api), damaged(random, urdf), options],
          mayThrow: ['INVALID_FILE', 'UNSUPPORTED', 'LIMIT_EXCEEDED'],
          after: (made) => robots.put(made),
        };
      },
    ],
    'dispose of a robot': [0.2, () => ({ call: [() => robots.disposeOne()] })],

    linkPose: [4, calling('linkPose', (q, link) => [q(), link()])],
    collides: [20, calling('collides', (q) => [q(), checks()])],
    collisions: [10, checking('collisions', (pairs, hit) => assert.equal(pairs.length > 0, hit))],
    'robot.distance': [
      8,
      checking('distance', ({ distance }, hit) => assert.ok(distance > 0 || hit)),
    ],
    collidesMany: [
      4,
      onRobot((robot, q) => {
        const count = robot.joints.length && random.integer(0, 5);
        const [qs, options] = [Array.from({ length: count }, q), checks()];
        return {
          call: [bound(robot, 'collidesMany'), Float64Array.from(qs.flat()), options],
          verify: (hits) =>
            assert.deepEqual(
              hits,
              Uint8Array.from(qs, (each) => robot.collides(each, options)),
            ),
        };
      }),
    ],
    castMotion: [
      8,
      onRobot((robot, q) => {
        const given = [q(), q(), checks()];
        return {
          call: [bound(robot, 'castMotion'), ...given],
          verify: (impact) => checkFree(robot, ...given, impact?.time),
        };
      }),
    ],
    planPath: [
      2,
      onRobot((robot, q) => {
        const [start, goal, options] = [q(), q(), checks()];
        return {
          call: [planBriefly, robot, start, goal, { ...options, seed: random.integer(0, 99) }],
          mayThrow: ['INVALID_OPTION'],
          verify(path) {
            if (!path) return;
            assert.deepEqual([path[0], path.at(-1)], [start, goal]);
            path.slice(1).forEach((to, i) => checkFree(robot, path[i], to, options));
          },
        };
      }),
    ],
    filterPoints: [
      3,
      calling('filterPoints', (q) => [q(), anyPoints(random), { margin: length() }]),
    ],

    setBase: [
      2,
      calling('setBase', () => [{ position: anyPoint(random), rotation: random.quaternion() }], [
        'LIMIT_EXCEEDED',
      ]),
    ],
    setPadding: [1, calling('setPadding', (_, link) => [link(), length()])],
    setMargin: [1, calling('setMargin', (_, link) => [link(), length()])],
    allow: [
      2,
      calling('allow', (_, link) => [link(), link(), random.pick([true, false])], [
        'INVALID_OPTION',
      ]),
    ],
    'allow what collides': [
      2,
      onRobot((robot, q) => ({
        call: [
          (...given) => robot.collisions(...given).forEach(({ a, b }) => robot.allow(a, b)),
          q(),
          checks(),
        ],
      })),
    ],
    attach: [
      2,
      calling(
        'attach',
        (_, link) => {
          const shape = random.pick([shapes, meshes]).take();
          return [
            random.pick(OBJECTS),
            { link: link(), shape, pose: anyPose(random), touches: [link()] },
          ];
        },
        ['INVALID_OPTION', 'INVALID_GEOMETRY'],
      ),
    ],
    detach: [3, calling('detach', () => [random.pick(OBJECTS)], ['INVALID_OPTION'])],
    addTo: [
      1.5,
      onRobot((robot, q) => ({
        call: [bound(robot, 'addTo'), worlds.take(), q()],
        after(presence) {
          presences.get(robot)?.remove();
          presences.set(robot, presence);
        },
      })),
    ],
    setConfiguration: [
      3,
      onRobot((robot, q) => ({
        call: [(given) => presences.get(robot)?.setConfiguration(given), q()],
        mayThrow: ['DISPOSED'],
      })),
    ],
  };
}
