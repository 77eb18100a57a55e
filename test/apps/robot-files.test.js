import { expect, it } from 'vitest';
import { findDescriptions, findMesh } from '../../apps/playground/robot/rules/files.js';

const given = (...paths) => paths.map((path) => ({ path }));
const [URDF] = given('robots/a/urdf/a.urdf');
const find = (reference, ...paths) => findMesh(reference, URDF, given(...paths)).path;

it('a mesh is the file with the longest ending of its reference, in whole names', () => {
  const paths = ['x/visual/hand.stl', 'x/collision/hand.stl', 'x/collision/left_hand.stl'];
  expect(find('package://a/meshes/collision/hand.stl', ...paths)).toBe(paths[1]);
  expect(find('..\\meshes\\Visual\\hand.STL', ...paths)).toBe(paths[0]);
  expect(find('file:///home/a/hand.stl', 'hand.stl')).toBe('hand.stl');
  expect(() => find('and.stl', ...paths)).toThrow('not among the files');
});

it('of meshes that end alike, the nearest to the URDF is taken, and a tie is refused', () => {
  const paths = ['robots/b/meshes/hand.stl', 'robots/a/meshes/hand.stl'];
  expect(find('package://arm/meshes/hand.stl', ...paths)).toBe(paths[1]);
  expect(() => find('hand.stl', 'p/hand.stl', 'q/hand.stl')).toThrow('p/hand.stl and q/hand.stl');
});

it('a xacro file is tried only where there is no URDF', () => {
  const xacros = ['a.srdf.xacro', 'a.xacro', 'b.urdf.xacro'];
  expect(findDescriptions(given(...xacros, 'b.urdf'))).toEqual(given('b.urdf'));
  expect(findDescriptions(given(...xacros))).toEqual(given('b.urdf.xacro'));
});
