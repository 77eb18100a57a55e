// Each operation is [weight, plan]. A plan gives the `call` (a function and its arguments), the
// errors that it `mayThrow` though nothing is wrong with it, and what to do `after` it succeeds.
// `verify` is run only if the call was made as planned, and `always` even if it was refused.
import assert from 'node:assert/strict';
import * as any from './values.js';

const { anyPoint, anyPose, anySize, HIERARCHIES } = any;

/** Two answers that differ by less than this agree. */
const ROUNDING = 1e-6;

export function shapeOperations({ api, random, shapes, meshes, oddShapes }) {
  // A spoilt call can be valid, and then makes such things as a rod 1e40 long.
  const creating = (pool, ...call) => ({
    call,
    after: (made, isSpoilt) => (isSpoilt ? oddShapes : pool).put(made),
  });
  const rod = (make) => () =>
    creating(shapes, make, { radius: anySize(random), halfHeight: anySize(random) });
  const shape = () => (random.integer(0, 1) ? shapes : meshes).take();
  const single = () => [random.integer(0, 30) ? shape() : oddShapes.take(), anyPose(random)];
  const pair = () => [...single(), ...single()];
  const hierarchy = () => random.pick(HIERARCHIES);
  const margin = () => random.pick([0, 0, 0.1]);
  const sources = new WeakMap();
  // One cache for all pairs is a misuse, but must still change no answer.
  const cache = new api.PairCache();
  const results = {};
  const reusing = (name, ...given) => ({
    call: [api[name], ...given, random.integer(0, 1) ? results[name] : undefined],
    verify: (result) => (results[name] = result ?? results[name]),
  });
  const volume = () =>
    random.pick([api.fitAabb, api.fitSphere, api.fitDop, api.fitObb])(any.anyPoints(random));

  return {
    sphere: [4, () => creating(shapes, api.sphere, { radius: anySize(random) })],
    box: [
      4,
      () => creating(shapes, api.box, { halfExtents: [0, 1, 2].map(() => anySize(random)) }),
    ],
    capsule: [3, rod(api.capsule)],
    cylinder: [3, rod(api.cylinder)],
    cone: [3, rod(api.cone)],
    halfSpace: [1, () => creating(shapes, api.halfSpace)],
    convexHull: [4, () => creating(shapes, api.convexHull, { points: any.anyPoints(random) })],
    pointCloud: [
      3,
      () =>
        creating(shapes, api.pointCloud, {
          points: any.anyPoints(random),
          radius: random.pick([0, 0.05, 0.3]),
        }),
    ],
    compound: [
      4,
      () => {
        const child = () => ({ shape: shape(), pose: anyPose(random) });
        const children = Array.from({ length: random.integer(0, 3) }, child);
        return { ...creating(shapes, api.compound, { children }), mayThrow: ['INVALID_POSE'] };
      },
    ],
    triangleMesh: [
      15,
      () => {
        const given = { ...any.anyMesh(random), solid: random.pick([undefined, true, false]) };
        return {
          ...creating(meshes, api.triangleMesh, given),
          verify: (mesh) => sources.set(mesh, given.positions),
        };
      },
    ],
    prepare: [10, () => ({ call: [bound(meshes.take(), 'prepare'), hierarchy()] })],
    setPositions: [
      20,
      () => {
        const mesh = meshes.take();
        const source = sources.get(mesh);
        const [stretch, noise] = [random.between(0.5, 1.5), random.pick([0, 0, 0.05])];
        const moved = source?.map((value) => stretch * value + random.between(-noise, noise));
        const mayThrow = source ? [] : ['INVALID_GEOMETRY'];
        return {
          call: [bound(mesh, 'setPositions'), moved ?? []],
          mayThrow,
          after: (_, isSpoilt) => isSpoilt && source && mesh.setPositions(source),
        };
      },
    ],
    serialize: [10, () => ({ call: [api.serialize, shape()] })],
    deserialize: [
      8,
      () => {
        const original = (random.integer(0, 1) ? shapes : meshes).takeLive();
        const point = anyPoint(random);
        return {
          call: [api.deserialize, api.serialize(original)],
          verify(copy) {
            const [wanted, found] = [original, copy].map((s) => api.containsPoint(s, null, point));
            assert.equal(found, wanted);
            sources.set(copy, sources.get(original));
          },
          after: (copy) => (copy.kind === 'triangleMesh' ? meshes : shapes).put(copy),
        };
      },
    ],
    dispose: [6, () => ({ call: [() => random.pick([shapes, meshes]).disposeOne()] })],

    intersects: [
      250,
      () => {
        const [a, poseA, b, poseB] = pair();
        const options = { margin: margin(), hierarchy: hierarchy(), cache };
        return {
          call: [api.intersects, a, poseA, b, poseB, options],
          verify(meets) {
            const { distance } = api.distance(b, poseB, a, poseA);
            const agrees = meets === distance <= options.margin;
            if (agrees || Math.abs(distance - options.margin) < ROUNDING) return;
            assert.ok(
              oddShapes.items.includes(a) || oddShapes.items.includes(b),
              `It says ${meets} at a distance of ${distance}.`,
            );
          },
        };
      },
    ],
    trianglePairs: [
      120,
      () => {
        const meshPair = [meshes.take(), anyPose(random), meshes.take(), anyPose(random)];
        const maxPairs = random.pick([undefined, 3]);
        const options = { hierarchy: hierarchy(), segments: random.pick([true, false]), maxPairs };
        return reusing('trianglePairs', ...meshPair, options);
      },
    ],
    distance: [90, () => reusing('distance', ...pair(), { cache })],
    penetration: [
      2,
      () => ({ ...reusing('penetration', ...pair(), { cache }), mayThrow: ['UNSUPPORTED'] }),
    ],
    contacts: [
      5,
      () => ({
        ...reusing('contacts', ...pair(), { margin: margin(), maxContacts: 9 }),
        mayThrow: ['UNSUPPORTED'],
      }),
    ],
    castShape: [
      3,
      () => ({
        ...reusing('castShape', shape(), any.anyMotion(random), shape(), any.anyMotion(random), {}),
        mayThrow: ['LIMIT_EXCEEDED'],
      }),
    ],
    classify: [
      5,
      () => ({
        call: [api.classify, ...pair(), { tolerance: 0.01 }],
        mayThrow: ['LIMIT_EXCEEDED'],
      }),
    ],
    overlapVolume: [
      1,
      () => {
        const [a, poseA, b, poseB] = pair();
        return {
          call: [api.overlapVolume, a, poseA, b, poseB],
          mayThrow: ['INVALID_GEOMETRY', 'UNSUPPORTED'],
          verify({ volume, centroid, min, max }) {
            assert.ok(volume >= 0, `The volume is ${volume}.`);
            for (const k of 'xyz') assert.ok(min[k] <= centroid[k] && centroid[k] <= max[k]);
          },
        };
      },
    ],
    castRay: [250, () => reusing('castRay', ...single(), any.anyRay(random))],
    closestPoint: [
      120,
      () => ({
        ...reusing('closestPoint', ...single(), anyPoint(random)),
        mayThrow: ['UNSUPPORTED'],
      }),
    ],
    containsPoint: [250, () => ({ call: [api.containsPoint, ...single(), anyPoint(random)] })],
    massProperties: [
      8,
      () => ({
        call: [api.massProperties, shape(), { density: 2, pose: anyPose(random) }],
        mayThrow: ['UNSUPPORTED', 'INVALID_GEOMETRY', 'LIMIT_EXCEEDED'],
      }),
    ],
    listVolumes: [
      3,
      () => ({ call: [api.listVolumes, meshes.take(), { depth: 1, hierarchy: hierarchy() }] }),
    ],
    transformVolume: [0.5, () => ({ call: [api.transformVolume, volume(), anyPose(random)] })],
  };
}

export const bound = (owner, name) => owner[name].bind(owner);
