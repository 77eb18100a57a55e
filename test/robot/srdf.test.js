import { describe, expect, it } from 'vitest';
import { readRobotModel } from '../../src/robot/load.ts';
import { failure, joint, links, pairsOf, urdf } from './descriptions.js';

// a ─ b ─ c ─ d, and e on b. The file's order is not the tree's.
const ARM = urdf(
  links(...'abcde'),
  joint('cd', 'prismatic', 'c', 'd', '<limit lower="1" upper="2"/>'),
  joint('ab', 'revolute', 'a', 'b'),
  joint('bc', 'revolute', 'b', 'c'),
  joint('be', 'revolute', 'b', 'e', '<mimic joint="bc"/>'),
);

const read = (...elements) => readRobotModel(ARM, { srdf: Buffer.from(urdf(...elements)) });
const group = (name, members) => `<group name="${name}">${members}</group>`;
const chain = (base, tip) => `<chain base_link="${base}" tip_link="${tip}"/>`;
const pair = (tag, [a, b]) => `<${tag}_collisions link1="${a}" link2="${b}"/>`;
const value = (name, text) => `<joint name="${name}" value="${text}"/>`;
const state = (name, owner, values) =>
  `<group_state name="${name}" group="${owner}">${values}</group_state>`;

describe('an SRDF', () => {
  it('disables pairs, in either order', async () => {
    const model = await read(pair('disable', 'ba'), pair('disable', [' c', 'd ']));
    expect(pairsOf(model)).toEqual(['ac', 'ad', 'ae', 'bc', 'bd', 'be', 'ce', 'de']);
  });

  it("enables pairs over a link's default, but not over a disabled pair", async () => {
    const defaults = [...'abc'].map((name) => `<disable_default_collisions link="${name}"/>`);
    const model = await read(
      pair('disable', 'ab'),
      pair('enable', 'ab'),
      pair('enable', 'ca'),
      ...defaults,
    );
    expect(pairsOf(model)).toEqual(['ac', 'de']);
  });

  it('makes groups of chains, links, joints and other groups', async () => {
    const { groups, warnings } = await read(
      group('nested', '<group name="links"/><group name="joints"/><group name="nested"/>'),
      group('chain', chain('a', 'd')),
      group('across', chain('e', 'd')),
      group('links', '<link name="a"/><link name="d"/>'),
      group('joints', '<joint name="be"/><joint name="ab"/>'),
    );
    expect(Object.fromEntries(groups)).toEqual({
      nested: ['ab', 'cd'],
      chain: ['ab', 'bc', 'cd'],
      across: ['bc', 'cd'],
      links: ['cd'],
      joints: ['ab'],
    });
    expect(warnings).toEqual([]);
  });

  it('names states, by group too where they share a name', async () => {
    const { states } = await read(
      state('up', 'arm', value('bc', 0.5) + value('be', 9)),
      state('home', 'arm', value('ab', -1)),
      state('home', 'hand', value('cd', 2)),
    );
    expect(Object.fromEntries(states)).toEqual({
      up: [1, 0, 0.5],
      'arm/home': [1, -1, 0],
      'hand/home': [2, 0, 0],
    });
  });

  it('adds no coordinate for a virtual joint', async () => {
    const { joints, groups, warnings } = await read(
      group('base', '<joint name="world"/>'),
      state('here', 'base', value('world', '1 2 3')),
      '<virtual_joint name="world" type="planar" parent_frame="map" child_link="a"/>',
    );
    expect([joints.length, groups.get('base'), warnings]).toEqual([3, [], []]);
  });

  it('warns once of each name that the URDF lacks', async () => {
    const model = await read(
      pair('disable', 'ax'),
      pair('disable', 'bx'),
      group('g', '<joint name="y"/><group name="z"/><joint name="ab"/>'),
      state('s', 'g', value('y', 1)),
    );
    expect(model.warnings.map((text) => /no (\w+ "\w")/.exec(text)[1]).sort()).toEqual([
      'group "z"',
      'joint "y"',
      'link "x"',
    ]);
    expect([model.pairs.length, model.groups.get('g')]).toEqual([10, ['ab']]);
  });

  it.each([
    [state('s', 'g', value('ab', '1 2')), /SRDF, line 2, group_state "s": the value of <joint>/],
    ['<disable_collisions link1="a"/>', /SRDF, line 2: <disable_collisions> has no link2/],
    [links('a'), /a URDF and not an SRDF/],
    ['<xacro:arm/>', /xacro robot\.srdf\.xacro > robot\.srdf/, 'UNSUPPORTED'],
  ])('is refused for %s', async (...[element, pattern, code]) => {
    await expect(read(element)).rejects.toMatchObject(failure(pattern, code));
  });
});
