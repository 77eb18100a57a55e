import { containsPoint, triangleMesh, trianglePairs } from 'solidhit';
import { torus } from '../../support/meshes.js';
import { seeded } from '../../support/random.js';
import { settledMemory } from './gauge.js';

const random = seeded(70);
const sources = [4, 15, 40, 90].map((segments) => torus({ segments, sides: 20 }));
const spoilt = { ...sources[3], indices: sources[3].indices.with(-1, 1e6) };
// Disposed shapes stay reachable, so that the finaliser cannot stand in for dispose.
const everyShape = [];
const slots = [];

function churn(steps) {
  let bytes = 0;
  for (let step = 0; step < steps; step++) {
    const slot = random.integer(0, 7);
    slots[slot]?.dispose();
    const shape = (slots[slot] = triangleMesh(random.pick(sources)));
    everyShape.push(shape);
    trianglePairs(shape, null, shape, { position: [0.5, 0.1, 0.1] }, { segments: true });
    containsPoint(shape, null, [1, 0, 0]);
    bytes += shape.byteLength;
    try {
      triangleMesh(spoilt);
    } catch (error) {
      if (error.code !== 'INVALID_GEOMETRY') throw error;
    }
  }
  return bytes;
}

// Memory grows in steps, so it first reaches the most that the slots and one build can take.
const fullest = Array.from({ length: 9 }, () => triangleMesh(sources[3]).prepare());
for (const shape of fullest) shape.dispose();
churn(100);
const before = await settledMemory();
const turnover = churn(300);
const after = await settledMemory();
for (let i = 0; i < 60; i++) everyShape.push(triangleMesh(sources[3]).prepare());
const growthWhenKept = (await settledMemory()) - after;
console.log(
  JSON.stringify({ turnover, growth: after - before, growthWhenKept, shapes: everyShape.length }),
);
