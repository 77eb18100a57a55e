import * as solidhit from 'solidhit';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { box, sphere } from '../../support/meshes.js';
import { manyPoseForms } from '../../support/pose-forms.js';
import { compose } from '../../support/poses.js';

const { distance, intersects, PairCache, triangleMesh } = solidhit;

const CALLS = 10_000;
const ROUNDS = 6;

const [ball, cube] = [triangleMesh(sphere({ segments: 2 })), triangleMesh(box())];
const rotation = [0.1, 0.2, 0.3, 0.9];
const crossing = { position: [0.9, 0.1, 0.2], rotation };

const POSES = {
  'far apart': { position: [9.5, 0.1, 0.2], rotation },
  crossing,
  inside: { position: [0.1, 0.1, 0.1], rotation, scale: 0.2 },
  stretched: { ...crossing, scale: [1.5, -0.5, 0.7] },
  objects: { position: { x: 0.9, y: 0.1, z: 0.2 }, rotation: { x: 0.1, y: 0.2, z: 0.3, w: 0.9 } },
  array: compose(crossing),
  Float32Array: Float32Array.from(compose(crossing)),
  'three.js matrix': new Matrix4().fromArray(compose(crossing)),
  'three.js parts': { position: new Vector3(0.9, 0.1, 0.2), rotation: new Quaternion(...rotation) },
};

/** The least of several rounds, since the first ones run before the compiler has optimised. */
function bytesPerCall(call) {
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    globalThis.gc({ type: 'minor' });
    const before = process.memoryUsage().heapUsed;
    for (let i = 0; i < CALLS; i++) call();
    least = Math.min(least, (process.memoryUsage().heapUsed - before) / CALLS);
  }
  return least;
}

// A collection that loading began would otherwise end within a round.
globalThis.gc();
const report = { control: bytesPerCall(() => (globalThis.sink = { rotation })) };

// As late in a long run.
const forms = manyPoseForms();
for (let i = 0; i < CALLS; i++) intersects(ball, null, cube, forms[i % forms.length]);

for (const [name, pose] of Object.entries(POSES)) {
  report[name] = bytesPerCall(() => intersects(ball, null, cube, pose));
}
const [turned, flush] = [compose({ rotation }), triangleMesh(box({ centre: [1, 0.25, 0.125] }))];
report['exact contact'] = bytesPerCall(() => intersects(cube, turned, flush, turned));

const shapes = [
  solidhit.sphere({ radius: 0.5 }),
  solidhit.box({ halfExtents: [0.5, 0.5, 0.5] }),
  ...['capsule', 'cylinder', 'cone'].map((kind) =>
    solidhit[kind]({ radius: 0.5, halfHeight: 0.5 }),
  ),
  solidhit.halfSpace(),
];
shapes.push(solidhit.convexHull({ points: box().positions }));
shapes.push(solidhit.compound({ children: [{ shape: shapes[0] }, { shape: cube, pose: turned }] }));
const [near, options] = [compose(crossing), { margin: 0.7, cache: new PairCache() }];
for (const shape of shapes) {
  report[shape.kind] = bytesPerCall(() => intersects(shape, turned, shapes[1], near));
}
report['margin and cache'] = bytesPerCall(() =>
  intersects(shapes[6], null, shapes[1], near, options),
);
const [out, cached] = [distance(shapes[0], null, shapes[1], near), { cache: options.cache }];
report['distance into out'] = bytesPerCall(() =>
  distance(shapes[0], null, shapes[1], near, cached, out),
);
console.log(JSON.stringify(report));
