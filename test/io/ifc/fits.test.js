import { expect, test } from 'vitest';
import { findClashes } from '../../../src/clash/index.ts';
import { BREPS } from './brep-cases.js';
import { ShapeFile } from './shapes.js';

/** Turned, so that the facets of one part do not line up with the other's. */
const turned = (f, at = [0, 0, 0]) => f.local(at, [1, 0.07, 0]);

/** Each writes two parts with this much air between them, in metres. */
const FITS = {
  'a pipe in a sleeve'(f, play) {
    f.element('sleeve', f.extrusion(f.section('CIRCLEHOLLOW', 0.11, 0.01), 0.3));
    f.element('pipe', f.cylinder(0.1 - play, 1), turned(f, [0, 0, -0.3]));
  },
  'a bolt in a drilled plate'(f, play) {
    f.opening(
      f.element('plate', f.block([-0.1, -0.1, 0], [0.2, 0.2, 0.02])),
      f.cylinder(0.01, 0.02),
    );
    f.element('bolt', f.cylinder(0.01 - play, 0.06), turned(f, [0, 0, -0.02]));
  },
  'a duct through a flush opening in a curved wall'(f, play) {
    const arc = (from, to) => f.profile('CENTERLINE', f.trimmed(f.circle(8), from, to), 0.3);
    const wall = f.element('wall', f.extrusion(arc(-40, 50), 3));
    f.opening(wall, f.extrusion(arc(-5, 6), 1, f.axes([0, 0, 1])));
    f.element('duct', f.block([7, -0.4, 1 + play], [2, 0.8, 0.5]));
  },
  'an advanced B-rep beside a wall'(f, play) {
    f.element('drum', BREPS['a cylinder in halves'].make(f), turned(f));
    f.element('wall', f.block([1 + play, -2, 0], [0.2, 4, 3]));
  },
  'a post beside a tank'(f, play) {
    f.element('tank', f.cylinder(10, 8), turned(f));
    f.element('post', f.block([10 + play, -0.1, 0], [0.2, 0.2, 3]));
  },
};

async function relationsOf(write, play) {
  const file = new ShapeFile();
  write(file, play);
  const { parts, metersPerUnit } = await file.load();
  const { pairs } = await findClashes(parts.map((part) => ({ ...part, metersPerUnit })));
  return pairs.map(({ relation }) => relation);
}

test.each([
  ['a pipe in a sleeve', 2e-4],
  ['a bolt in a drilled plate', 5e-5],
  ['a duct through a flush opening in a curved wall', 0.01],
  ['an advanced B-rep beside a wall', 1.2e-3],
  ['a post beside a tank', 1.2e-3],
  ['a post beside a tank', 0.15],
])('%s clashes only if it is too tight, by %f', async (name, play) => {
  expect(await relationsOf(FITS[name], play)).toEqual([]);
  expect(await relationsOf(FITS[name], 0)).not.toContain('overlapping');
  expect(await relationsOf(FITS[name], -play)).toEqual(['overlapping']);
});
