import { gzipSync } from 'node:zlib';
import { deserialize, distance } from 'solidhit';
import { describe, expect, it } from 'vitest';
import { introduce } from '../../apps/playground/arrange.js';
import { Body } from '../../apps/playground/body.js';
import { formatLength } from '../../apps/playground/wording.js';
import { buildModel } from '../../apps/playground/work/build-model.js';
import { findModels } from '../../apps/playground/work/side-files.js';
import { PIN, retyped, stepText } from '../io/cad/files.js';
import { referring, STYLES } from '../io/cad/step-references.js';
import { box } from '../support/meshes.js';

function cube(side, facts) {
  const { positions, indices } = box({ size: side });
  const file = facts ? { centre: [0, 0, 0], metersPerUnit: null, up: null, ...facts } : null;
  const mesh = { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
  return buildModel({ name: 'cube', ...mesh, file }, {});
}

/** Starts with two samples, and then gives each model to the body of that index. */
function arranged(...steps) {
  const bodies = [new Body('A'), new Body('B')];
  for (const body of bodies) body.setModel(cube(1));
  for (const [index, model] of steps) introduce(model, bodies[index], bodies);
  return bodies;
}

function gapOf([a, b]) {
  const [first, second] = [a, b].map(({ model }) => deserialize(model.saved.mesh));
  const gap = distance(first, a.placement, second, b.placement).distance;
  return formatLength(gap, a.conventions.unit);
}

describe('units and axes', () => {
  // The part's top is 1.127 m up, and the car's underside 1.5 m.
  const part = cube(127, { metersPerUnit: 0.001, up: 'z', centre: [0, 9000, 1063.5] });
  const car = cube(4, { metersPerUnit: 1, up: 'y', centre: [0, 3.5, -9] });

  it.each([
    ['373 mm', [0, part], [1, car]],
    ['373 mm', [1, car], [0, part]],
    ['0.373 m', [0, car], [1, part]],
    ['0.373 m', [1, part], [0, car]],
  ])('a part and a car keep their true sizes and places: %s', (gap, ...steps) => {
    const bodies = arranged(...steps);
    const [less, more] = bodies.map(({ radius }) => radius).sort((p, q) => p - q);
    expect(more / less).toBeCloseTo(4000 / 127, 9);
    expect(bodies.map(({ scale }) => scale)).toEqual([1, 1]);
    expect(parseFloat(gapOf(bodies))).toBeGreaterThan(0);
    for (const body of bodies) body.placeAsSaved();
    expect(gapOf(bodies)).toBe(gap);
  });

  it('a posed file stays where it is when the unit changes around it', () => {
    const bodies = arranged([1, car]);
    bodies[1].place({ position: [1, 2, 3], scale: 2 });
    introduce(part, bodies[0], bodies);
    expect(bodies[1].placement).toMatchObject({ position: { x: 1e3, y: 2e3, z: 3e3 }, scale: 2e3 });
    introduce(cube(1), bodies[0], bodies);
    expect(bodies[1].placement).toMatchObject({ position: { x: 1, y: 2, z: 3 }, scale: 2 });
  });

  it('a file that declares nothing has the unit and the up axis of the other', () => {
    const bare = cube(100, { centre: [0, 9000, 1200] });
    for (const bodies of [arranged([0, bare], [1, part]), arranged([1, part], [0, bare])]) {
      expect(bodies[0].placement.rotation).toEqual(bodies[1].placement.rotation);
      for (const body of bodies) body.placeAsSaved();
      expect(gapOf(bodies)).toBe('23 mm');
    }
  });

  it('only what has no unit is scaled to fit, and only while it must be', () => {
    const scalesOf = (...steps) => arranged(...steps).map((body) => body.isFitted && body.scale);
    const bare = cube(400, {});
    expect(scalesOf([0, part])).toEqual([false, 130]);
    expect(scalesOf([1, bare])).toEqual([400, false]);
    expect(scalesOf([0, car])).toEqual([false, false]);
    expect(scalesOf([0, bare], [1, car])).toEqual([0.01, false]);
    expect(scalesOf([1, car], [0, bare])).toEqual([0.01, false]);
    const [alone] = arranged([0, bare], [1, car], [1, cube(1)]);
    const samples = arranged([0, part], [0, cube(1)]);
    expect([alone, ...samples].map(({ scale }) => scale)).toEqual([1, 1, 1]);
  });

  it.each([
    [0.0254, '3 in'],
    [Math.fround(0.3048), '3 ft'],
    [0.5, '1.5 m'],
    [null, '3 units'],
  ])('%s m to the unit gives %s', (metersPerUnit, gap) => {
    const at = (x) => cube(1, { metersPerUnit, centre: [x, 0, 0] });
    const bodies = arranged([0, at(0)], [1, at(4)]);
    for (const body of bodies) body.placeAsSaved();
    expect(gapOf(bodies)).toBe(gap);
  });
});

describe('the models among dropped files', () => {
  const assembly = (name, part, path, style) =>
    referring(stepText({ name, components: [[{ name: part }]] }), { [part]: path }, style);
  async function modelsOf(contents) {
    const files = Object.entries(contents).map(([name, content]) => new File([content], name));
    return (await findModels(files)).map(({ name }) => name);
  }

  it.each(Object.keys(STYLES))('leave out a part that is named by %s', async (style) => {
    const top = assembly('top', 'pin', 'parts/pin.stp', style);
    expect(await modelsOf({ 'PIN.STP': stepText(PIN), 'top.stp': top })).toEqual(['top.stp']);
  });

  it('leave out nested parts, however their files are written, and nothing else', async () => {
    const files = {
      'sub.stpZ': gzipSync(assembly('sub', 'pin', "bob''s pin.stp")),
      "bob's pin.stp": stepText(PIN),
      'top.step': retyped(assembly('top', 'sub', 'C:\\Work\\sub.stpZ')),
      'other.stp': stepText(PIN),
      'broken.stp': 'ISO-10303-21;',
      'other.mtl': '',
    };
    expect(await modelsOf(files)).toEqual(['top.step', 'other.stp', 'broken.stp']);
  });
});
