import { box, compound, convexHull, distance, pointCloud, sphere, triangleMesh } from 'solidhit';
import * as meshes from '../../support/meshes.js';
import { settledMemory } from './gauge.js';

const globe = meshes.sphere({ segments: 6 });
const probe = sphere({ radius: 1 });
// Disposed shapes stay reachable, so that the finaliser cannot stand in for dispose.
const everyShape = [];

function assemble() {
  const [mesh, hull] = [triangleMesh(globe), convexHull({ points: globe.positions })];
  const cubes = Array.from({ length: 100 }, () => box({ halfExtents: [1, 1, 1] }));
  const cloud = pointCloud({ points: globe.positions, radius: 0.1 });
  const inRow = (shape, i) => ({ shape, pose: { position: [i, 0, 0] } });
  const inner = compound({ children: [mesh, hull, cloud, cubes[0]].map(inRow) });
  const outer = compound({ children: [inner, hull, inner].map(inRow) });
  for (const scale of [1, 2]) {
    mesh.setPositions(globe.positions.map((value) => value * scale));
    distance(outer, null, probe, { position: [0, 9, 0] });
  }
  try {
    compound({ children: [{ shape: inner }, { shape: hull }, { shape: null }] });
  } catch (error) {
    if (error.code !== 'INVALID_GEOMETRY') throw error;
  }
  const shapes = [mesh, hull, cloud, ...cubes, inner, outer];
  everyShape.push(...shapes);
  return shapes;
}

function churn(steps) {
  for (let step = 0; step < steps; step++) {
    const shapes = assemble();
    for (const shape of step % 2 ? shapes : shapes.reverse()) shape.dispose();
  }
}

churn(10);
const before = await settledMemory();
churn(150);
const after = await settledMemory();
for (let i = 0; i < 50; i++) assemble();
const growthWhenKept = (await settledMemory()) - after;
console.log(JSON.stringify({ growth: after - before, growthWhenKept, shapes: everyShape.length }));
