import { describe, expect, it } from 'vitest';
import * as solidhit from 'solidhit';
import { Simulation } from 'solidhit/dynamics';
import { loadRobot } from 'solidhit/robot';
import { WorkerPool } from 'solidhit/workers';
import { seeded } from '../support/random.js';
import { hills, level } from '../support/terrain.js';
import { assemble } from './serial/files.js';

const { box, capsule, compound, cylinder, heightField, sphere, World } = solidhit;
const { castRay, castShape, closestPoint, distance, intersects, intersectsMany } = solidhit;
const { deserialize, penetration, serialize } = solidhit;

const ball = sphere({ radius: 0.5 });
const crate = box({ halfExtents: [0.5, 0.5, 0.5] });

const heightAt = (shape, x, z) =>
  castRay(shape, null, { origin: [x, 100, z], direction: [0, -1, 0] })?.point.y;

const patch = (row, column, side, height) => ({
  row,
  column,
  rows: side,
  columns: side,
  heights: new Array(side * side).fill(height),
});

function run(simulation, steps) {
  for (let i = 0; i < steps; i++) simulation.step(1 / 60);
}

function simulate(ground, body) {
  const simulation = new Simulation();
  simulation.addBody({ shape: ground, type: 'fixed', friction: body.friction });
  return { simulation, body: simulation.addBody(body) };
}

describe('editing a height field', () => {
  it('gives the answers of a new field', () => {
    const random = seeded(3);
    const grid = hills(random, { rows: 40, columns: 37, cellSize: 1 });
    const field = heightField(grid);
    for (let edit = 0; edit < 30; edit++) {
      const side = random.integer(1, 5);
      const [row, column] = [random.integer(0, 40 - side), random.integer(0, 37 - side)];
      const height = edit % 4 ? random.between(-9, 9) : NaN;
      field.setHeights(patch(row, column, side, height));
      for (let i = row; i < row + side; i++)
        grid.heights.fill(height, 37 * i + column, 37 * i + column + side);
      const fresh = heightField(grid);
      for (let i = 0; i < 30; i++) {
        const origin = random.point(9).map((x, k) => x + [column, 0, row][k]);
        const ray = { origin, direction: random.direction() };
        expect(castRay(field, null, ray)).toEqual(castRay(fresh, null, ray));
        const [found, expected] = [field, fresh].map((shape) => closestPoint(shape, null, origin));
        expect(found.distance).toBeCloseTo(expected.distance, 9);
      }
    }
  });

  it('may start with nothing but holes, in a compound and a world too', () => {
    const field = heightField(level(5, 1, NaN));
    const nested = compound({ children: [{ shape: field }] });
    const world = new World();
    world.add({ shape: deserialize(serialize(nested)), fixed: true });
    world.add({ shape: nested, fixed: true });
    const pose = { position: [1.2, 3, 1.2] };
    world.add({ shape: ball, pose });
    const answers = () => [
      ...[field, nested].map((shape) => distance(shape, null, ball, pose).distance),
      world.update().began.length,
    ];
    expect(answers()).toEqual([Infinity, Infinity, 0]);
    field.setHeights(patch(1, 1, 2, 4));
    expect(answers()).toEqual([0, 0, 1]);
    field.setHeights(patch(2, 1, 1, NaN));
    expect(answers()).toEqual([Infinity, Infinity, 0]);
  });

  it('is as precise as before once a spike is gone', () => {
    const field = heightField(level(9));
    const fall = { from: { position: [4, 2, 4] }, to: { position: [4, -1, 4] } };
    for (const spike of [1e25, -1e25]) {
      field.setHeights(patch(1, 1, 1, spike));
      field.setHeights(patch(1, 1, 1, 0));
      expect(castShape(field, { from: null }, ball, fall).time).toBeCloseTo(0.5, 6);
    }
  });

  it('wakes what sleeps on it', () => {
    const field = heightField(level(12));
    const { simulation, body } = simulate(field, { shape: crate, pose: { position: [5, 0.5, 5] } });
    for (const height of [-2, 1.5]) {
      run(simulation, 120);
      expect(body.sleeping).toBe(true);
      field.setHeights(patch(1, 1, 10, height));
      run(simulation, 300);
      expect(body.position.y).toBeCloseTo(height + 0.5, 1);
    }
  });
});

describe('a height field in a simulation', () => {
  const flat = heightField(level(65, 0.25));

  it.each([
    ['ball', ball],
    ['box', crate],
    ['cylinder', cylinder({ radius: 0.5, halfHeight: 0.5 })],
  ])('trips no sliding %s', (_, shape) => {
    const start = { pose: { position: [1, 0.5, 1] }, velocity: [6, 0, 4], friction: 0 };
    const { simulation, body } = simulate(flat, { shape, ...start });
    for (let i = 0; i < 120; i++) {
      run(simulation, 1);
      expect(Math.abs(body.position.y - 0.5)).toBeLessThan(1e-3);
    }
    expect(body.velocity.x).toBeCloseTo(6, 3);
    expect(body.velocity.z).toBeCloseTo(4, 3);
  });

  it('pushes up a body that starts under it', () => {
    const { simulation, body } = simulate(flat, { shape: crate, pose: { position: [8, -3, 8] } });
    run(simulation, 300);
    expect([body.position.x, body.position.y, body.position.z]).toEqual(
      [8, 0.5, 8].map((value) => expect.closeTo(value, 1)),
    );
  });

  it('stops a bullet, and lets a body down a hole', () => {
    const field = heightField(level(12));
    const shot = { shape: ball, pose: { position: [3, 20, 3] }, velocity: [0, -900, 0] };
    const { simulation, body } = simulate(field, shot);
    field.setHeights(patch(7, 7, 2, NaN));
    const faller = simulation.addBody({ shape: ball, pose: { position: [7.5, 1, 7.5] } });
    run(simulation, 90);
    expect(body.position.y).toBeCloseTo(0.5, 1);
    expect(faller.position.y).toBeLessThan(-5);
  });

  it('rolls a ball when it is tilted', () => {
    const simulation = new Simulation();
    simulation.addBody({ shape: flat, type: 'kinematic', angularVelocity: [0, 0, -0.1] });
    const body = simulation.addBody({ shape: ball, pose: { position: [2, 0.5, 8] } });
    run(simulation, 120);
    const { x, y } = body.position;
    expect(x).toBeGreaterThan(2.5);
    expect(x * Math.sin(0.2) + y * Math.cos(0.2)).toBeCloseTo(0.5, 1);
  });

  it('is never a dynamic body', () => {
    expect(() => new Simulation().addBody({ shape: flat })).toThrow(/heightField.*'fixed'/);
  });
});

describe('a height field elsewhere', () => {
  const grid = hills(seeded(4), { rows: 30, columns: 30, cellSize: 1 });
  const field = heightField(grid);

  it('carries a character', () => {
    const world = new World();
    world.add({ shape: field, pose: { scale: [1, 0.5, 1] }, fixed: true });
    const shape = capsule({ radius: 0.3, halfHeight: 0.5 });
    const walker = world.add({ shape, pose: { position: [2, 2, 2] } });
    let result = world.moveAndSlide(walker, [0, -3, 0]);
    for (let step = 0; step < 200; step++) {
      result = world.moveAndSlide(walker, [0.1, -0.02, 0.07], { stepHeight: 0.3 });
      expect(result.grounded).toBe(true);
    }
    expect(result.position.x).toBeGreaterThan(20);
  });

  it("stands in a robot's world", async () => {
    const robot = await loadRobot(`<robot name="probe"><link name="base"/>
      <link name="tip"><collision><geometry><sphere radius="0.5"/></geometry></collision></link>
      <joint name="lift" type="prismatic"><parent link="base"/><child link="tip"/>
        <origin xyz="5 0 5"/><axis xyz="0 1 0"/><limit lower="-9" upper="9" effort="1" velocity="1"/>
      </joint></robot>`);
    const ground = heightField(level(12));
    const world = new World();
    world.add({ shape: ground, fixed: true });
    const hits = () => [-5, 0.4, 0.6].map((y) => robot.collides([y], { world }));
    expect(hits()).toEqual([true, true, false]);
    expect(robot.castMotion([4.5], [-3.5], { world }).time).toBeCloseTo(0.5, 4);
    ground.setHeights(patch(5, 5, 1, 2));
    expect(hits()).toEqual([true, true, true]);
  });

  it('goes to workers', async () => {
    const poses = Array.from({ length: 40 }, (_, i) => ({ position: [0.7 * i, 0.8, 9] }));
    const pool = new WorkerPool({ threads: 1 });
    try {
      const hits = await pool.intersects(field, null, ball, poses);
      expect(Uint8Array.from(hits)).toEqual(intersectsMany(field, null, ball, poses));
      expect(new Set(hits).size).toBe(2);
    } finally {
      await pool.dispose();
    }
  });

  it('meets another field', () => {
    const flat = heightField(level(9));
    const roof = (y) => ({ position: [0, y, 8], rotation: [1, 0, 0, 0] });
    expect(distance(flat, null, flat, roof(2)).distance).toBeCloseTo(2, 9);
    expect(intersects(flat, null, flat, roof(-0.1))).toBe(true);
    expect(penetration(flat, null, flat, roof(-0.1)).depth).toBeCloseTo(0.1, 4);
    const hit = castShape(flat, { from: null }, flat, { from: roof(2), to: roof(-2) });
    expect(hit.time).toBeCloseTo(0.5, 5);
  });

  it('takes under 12 bytes a sample', () => {
    const strip = { heights: new Float32Array(32_000), rows: 2, columns: 16_000, cellSize: 1 };
    for (const each of [level(300), strip])
      expect(heightField(each).byteLength / each.heights.length).toBeLessThan(12);
  });

  it('is saved with its holes, and in float32 if that loses nothing', () => {
    const holed = hills(seeded(6), { holes: 0.1 });
    const [wide, narrow] = [holed.heights, Float32Array.from(holed.heights)].map((heights) => {
      const original = heightField({ ...holed, heights, depth: 3 });
      const bytes = serialize(original);
      const copy = deserialize(bytes);
      expect(copy).toMatchObject({ kind: 'heightField', rows: 11, columns: 14, cellSize: 0.7 });
      for (let x = 0; x < 9; x += 0.2) expect(heightAt(copy, x, 3)).toBe(heightAt(original, x, 3));
      copy.setHeights({ heights });
      expect(serialize(copy)).toEqual(bytes);
      return bytes.length;
    });
    expect(wide - narrow).toBeGreaterThanOrEqual(4 * 150);
  });
});

describe('bad input to a height field', () => {
  const good = { heights: [0, 1, 2, 3], rows: 2, columns: 2, cellSize: 1 };

  it.each([
    [{ rows: 1, columns: 4 }, /rows is 1; pass a whole number from 2/],
    [{ columns: 2.5 }, /columns is 2.5/],
    [{ rows: 3 }, /heights has 4 numbers, but 3 rows of 2 columns take 6/],
    [{ rows: 1e6 }, /split it into tiles/],
    [{ cellSize: 0 }, /cellSize is 0/],
    [{ cellSize: undefined }, /cellSize is undefined/],
    [{ depth: -1 }, /depth is -1/],
    [{ heights: [0, Infinity, 0, 0] }, /heights\[1\] is Infinity/],
    [{ heights: [0, 0, null, 0] }, /heights\[2\] is null/],
    [
      {
        heights: [
          [0, 1],
          [2, 3],
        ],
      },
      /one flat array/,
    ],
    [{ cols: 2 }, /no option/],
  ])('is refused: %j', (change, message) => {
    expect(() => heightField({ ...good, ...change })).toThrow(message);
  });

  it('changes nothing in an edit', () => {
    const field = heightField(good);
    const before = serialize(field);
    expect(() => field.setHeights(patch(1, 0, 2, 5))).toThrow(/rows is 2; .* 0 to 1/);
    expect(() => field.setHeights(patch(-1, 0, 1, 5))).toThrow(/row is -1/);
    expect(() => field.setHeights({ heights: [9, 9, 9, '9'] })).toThrow(/heights\[3\]/);
    expect(serialize(field)).toEqual(before);
    field.dispose();
    expect(() => field.setHeights({ heights: good.heights })).toThrow(/disposed/);
  });

  it.each([
    [{ rows: 1, columns: 4 }, /1 rows/],
    [{ rows: 3 }, /a height for each/],
    [{ lengths: Float64Array.of(NaN, 1) }, /cell size/],
    [{ heights: Float64Array.of(0, 0, Infinity, 0) }, /heights\[2\]/],
  ])('is refused in a file: %j', (change, message) => {
    const arrays = { lengths: Float64Array.of(1, 1), heights: new Float64Array(4) };
    const section = { tag: 'HGHT', flags: 0, rows: 2, columns: 2, ...arrays };
    expect(deserialize(assemble([section])).rows).toBe(2);
    expect(() => deserialize(assemble([{ ...section, ...change }]))).toThrow(message);
  });
});
