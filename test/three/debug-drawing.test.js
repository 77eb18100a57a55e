import { Box3, Raycaster, Scene, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { Simulation } from '../../src/dynamics/index.js';
import * as core from '../../src/index.js';
import { acceleratedRaycast, drawSimulation, drawWorld } from '../../src/three/index.js';
import { expectError } from '../support/checks.js';

const { box, closestPoint, compound, sphere, World } = core;
const TETRAHEDRON = {
  positions: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3],
  indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
};
const cube = () => box({ halfExtents: [0.5, 0.5, 0.5] });
const near = (values) => values.map((value) => expect.closeTo(value, 4));

function endsOf(drawing, name) {
  const ends = [];
  drawing.updateMatrixWorld();
  drawing.getObjectByName(name).traverse(({ geometry, matrixWorld }) => {
    if (!geometry) return;
    const { position } = geometry.attributes;
    for (const i of geometry.index?.array ?? Array(position.count).keys())
      ends.push(new Vector3().fromBufferAttribute(position, i).applyMatrix4(matrixWorld));
  });
  return ends;
}

function boundsOf(drawing, name) {
  const { min, max } = new Box3().setFromPoints(endsOf(drawing, name));
  return [...min, ...max];
}

const colorsOf = (drawing) =>
  drawing.getObjectByName('shapes').children.map(({ material }) => material.color.getHexString());

describe('drawWorld', () => {
  it('takes no pick from the scene', () => {
    const world = new World();
    world.add({ shape: cube() });
    const scene = new Scene().add(drawWorld(world, { boxes: true }));
    const raycaster = new Raycaster(new Vector3(0, 0, 5), new Vector3(0, 0, -1));
    expect(raycaster.intersectObject(scene)).toEqual([]);
    scene.traverse((object) => (object.raycast = acceleratedRaycast));
    expect(raycaster.intersectObject(scene)).toEqual([]);
  });

  const round = { radius: 1, halfHeight: 2 };
  it.each([
    [sphere({ radius: 2 }), [-2, -2, -2, 2, 2, 2]],
    [box({ halfExtents: [1, 2, 3] }), [-1, -2, -3, 1, 2, 3]],
    [core.capsule(round), [-1, -3, -1, 1, 3, 1]],
    [core.cylinder(round), [-1, -2, -1, 1, 2, 1]],
    [core.cone(round), [-1, -2, -1, 1, 2, 1]],
    [core.convexHull({ points: TETRAHEDRON.positions }), [0, 0, 0, 1, 2, 3]],
    [core.convexHull({ points: [0, 0, 0, 1, 2, 3] }), [0, 0, 0, 1, 2, 3]],
    [core.triangleMesh(TETRAHEDRON), [0, 0, 0, 1, 2, 3]],
    [core.pointCloud({ points: [0, 0, 0, NaN, 0, 0, 4, 0, 0], radius: 1 }), [-1, -1, -1, 5, 1, 1]],
    [
      compound({
        children: [
          { shape: cube() },
          { shape: sphere({ radius: 1 }), pose: { position: [0, 5, 0] } },
        ],
      }),
      [-1, -0.5, -1, 1, 6, 1],
    ],
  ])('outlines a far, scaled $kind', (shape, bounds) => {
    const world = new World();
    const pose = { position: [5e6, 5e6, 5e6], scale: 2 };
    world.add({ shape, parent: world.addFrame({ pose }) });
    const drawing = drawWorld(world, { boxes: true });
    const expected = near(bounds.map((value) => 2 * value + 5e6));
    expect(boundsOf(drawing, 'shapes')).toEqual(expected);
    expect(boundsOf(drawing, 'boxes')).toEqual(expected);
    for (const end of endsOf(drawing, 'shapes'))
      expect(Math.abs(closestPoint(shape, pose, end).distance)).toBeLessThan(1e-5);
  });

  it('draws the triangles of a height field, less its holes, as it is edited', () => {
    const heights = [0, 1, 0, 2, 0, 3, 0, 1, 0];
    const [world, field] = [
      new World(),
      core.heightField({ heights, rows: 3, columns: 3, cellSize: 2 }),
    ];
    world.add({ shape: field });
    const drawing = drawWorld(world);
    const ends = endsOf(drawing, 'shapes');
    expect(ends).toHaveLength(2 * 16);
    for (let i = 0; i < ends.length; i += 2) {
      const middle = ends[i].clone().lerp(ends[i + 1], 0.5);
      const hit = core.castRay(field, null, {
        origin: [middle.x, 9, middle.z],
        direction: [0, -1, 0],
      });
      expect(hit.point.y).toBeCloseTo(middle.y, 6);
    }
    // Of eight triangles, only two do not use the middle sample.
    field.setHeights({ heights: [NaN], row: 1, column: 1, rows: 1, columns: 1 });
    drawing.update();
    expect(endsOf(drawing, 'shapes')).toHaveLength(2 * 6);
  });

  it('draws a large height field by some of its rows and columns, out to its rim', () => {
    const world = new World();
    const heights = new Float32Array(1000 * 1000);
    world.add({ shape: core.heightField({ heights, rows: 1000, columns: 1000, cellSize: 1 }) });
    const [lines] = drawWorld(world).getObjectByName('shapes').children;
    expect(lines.geometry.index.count / 2).toBeLessThan(600_000);
    expect([...new Box3().setFromObject(lines).max]).toEqual([999, 0, 999]);
  });

  it('draws a square of a half-space, and nothing of an empty shape', () => {
    const world = new World();
    for (const shape of [core.halfSpace(), core.halfSpace(), compound({ children: [] })])
      world.add({ shape });
    const drawing = drawWorld(world, { boxes: true, planeSize: 40 });
    expect(boundsOf(drawing, 'shapes')).toEqual(near([-20, 0, -20, 20, 2, 20]));
    expect(endsOf(drawing, 'boxes')).toEqual([]);
  });

  it('follows moves, deformation and removal, and leaves the events to the caller', () => {
    const [world, mesh] = [new World(), core.triangleMesh(TETRAHEDRON)];
    const part = world.add({ shape: mesh });
    const ball = world.add({ shape: sphere({ radius: 1 }), pose: { position: [0, -5, 0] } });
    const drawing = drawWorld(world, { length: 0 });
    expect(colorsOf(drawing)).toEqual(['3ecf6e', '3ecf6e']);
    ball.setPose({ position: [0.2, -1, 0.2] });
    drawing.update();
    expect(colorsOf(drawing)).toEqual(['ff3f5f', 'ff3f5f']);
    expect(boundsOf(drawing, 'contacts')).toEqual(near([0.2, 0, 0.2, 0.2, 0, 0.2]));
    expect(world.update().began).toHaveLength(1);
    world.ignorePair(part, ball);
    drawing.update();
    expect(endsOf(drawing, 'contacts')).toEqual([]);

    const freed = vi.fn();
    for (const { geometry } of drawing.getObjectByName('shapes').children)
      geometry.addEventListener('dispose', freed);
    world.remove(ball);
    mesh.setPositions(TETRAHEDRON.positions.map((value) => 2 * value));
    mesh.dispose();
    drawing.update();
    expect(boundsOf(drawing, 'shapes')).toEqual(near([0, 0, 0, 2, 4, 6]));
    expect(freed).toHaveBeenCalledTimes(2);
  });

  it('refuses what it cannot draw', () => {
    const world = new World();
    expectError(() => drawWorld(new Simulation()), 'INVALID_OPTION', /World/);
    expectError(() => drawSimulation(world), 'INVALID_OPTION', /Simulation/);
    expectError(() => drawWorld(world, { length: -1 }), 'INVALID_OPTION', /length/);
    const [first, second] = [drawWorld(world), drawWorld(world)];
    const scene = new Scene().add(first);
    first.dispose();
    expect(scene.children).toEqual([]);
    expectError(() => first.update(), 'DISPOSED', /drawing/);
    world.dispose();
    expectError(() => second.update(), 'DISPOSED', /world/);
  });
});

describe('drawSimulation', () => {
  function stack() {
    const simulation = new Simulation();
    simulation.addBody({ shape: core.halfSpace(), type: 'fixed' });
    simulation.addBody({ shape: cube(), type: 'kinematic', pose: { position: [5, 0, 0] } });
    const body = simulation.addBody({ shape: cube(), pose: { position: [0, 0.6, 0] } });
    return { simulation, body };
  }

  it('shows a body come to rest on its corners, and changes no step', () => {
    const [drawn, plain] = [stack(), stack()];
    const drawing = drawSimulation(drawn.simulation, { length: 0 });
    expect(colorsOf(drawing)).toEqual(['8a939e', 'ff9a3c', '3ecf6e']);
    for (let i = 0; i < 120; i++) {
      for (const { simulation } of [drawn, plain]) simulation.step(1 / 60);
      drawing.update();
    }
    expect(drawn.body.position).toEqual(plain.body.position);
    expect(colorsOf(drawing)[2]).toBe('4a6cf0');
    const corners = [-0.5, 0, -0.5, 0.5, 0, 0.5].map((value) => expect.closeTo(value, 2));
    expect(boundsOf(drawing, 'contacts')).toEqual(corners);
  });

  it("draws a hinge's axis where it stays, and no contacts between its bodies", () => {
    const simulation = new Simulation();
    const b = simulation.addBody({ shape: cube(), type: 'fixed' });
    const a = simulation.addBody({ shape: cube(), pose: { position: [0.75, 0, 0] } });
    const hinge = simulation.addHinge({ a, b, anchor: [0, 0, 0], axis: [0, 0, 1] });
    simulation.step(0.3);
    const drawing = drawSimulation(simulation, { length: 2 });
    const expected = [-0.5, Math.min(a.position.y, -0.5), -2, Math.max(a.position.x, 0.5), 0.5, 2];
    expect(boundsOf(drawing, 'joints')).toEqual(expected.map((value) => expect.closeTo(value, 2)));
    expect(endsOf(drawing, 'contacts')).toEqual([]);
    simulation.remove(hinge);
    drawing.update();
    expect(endsOf(drawing, 'joints')).toEqual([]);
    expect(endsOf(drawing, 'contacts')).not.toEqual([]);
  });
});
