import { symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadRobot } from '../../dist/robot/index.js';
import { cube, stlText } from '../io/models.js';
import { arm, ball, elbowAtGap, joint, link, urdf } from './robots.js';
import { expectRefusal, folderWith } from './run.js';

const FEW = ['--samples', '200'];

async function pairsOf(text, ...options) {
  const folder = folderWith({ 'arm.urdf': text });
  const { stdout } = await folder.run('robot', 'arm.urdf', '--json', ...options);
  return Object.fromEntries(JSON.parse(stdout).pairs.map((pair) => [`${pair.a} ${pair.b}`, pair]));
}

describe('the survey', () => {
  test('lists the joints, and the pairs that collide', async () => {
    const { status, stdout, stderr } = await folderWith({ 'a.urdf': arm() }).run('robot', 'a.urdf');
    expect(stdout).toMatch(/^elbow +revolute +-3\.1 +3\.1 +rad$/m);
    expect(stdout).toMatch(/^base +hand +sometimes +[\d.]+%$/m);
    expect(stdout).toContain('0 always collide, 1 sometimes and 2 never');
    expect(stdout).toContain('not in 10,000 samples with seed 1');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });

  test('gives the share of the range in which a pair collides, by its seed', async () => {
    const share = async (...options) => (await pairsOf(arm(), ...options))['base hand'].share;
    expect(await share()).toBeCloseTo(1 - elbowAtGap(0) / 3.1, 2);
    expect(await share('--seed', '7')).toBe(await share('--seed', '7'));
    expect(await share('--seed', '7')).not.toBe(await share());
  });

  test('samples a joint that has no limits', async () => {
    const drive = joint('drive', 'floor', 'body', { type: 'planar' });
    const text = urdf(link('floor', ball(0, 0.5)), link('body', ball(0, 0.5)), drive);
    expect((await pairsOf(text))['floor body'].share).toBeCloseTo(1 / (4 * Math.PI), 1);
  });

  test('finds a collision far from the limits that no sample has', async () => {
    const text = urdf(
      link('base', ball(-1.3, 1e-4)),
      link('upper', ball(0.5, 0.01)),
      link('hand', ball(1, 1e-4)),
      joint('shoulder', 'base', 'upper'),
      joint('elbow', 'upper', 'hand', { x: 1 }),
    );
    const { collides, share, reason, q } = (await pairsOf(text, ...FEW))['base hand'];
    expect({ collides, share, reason }).toEqual({ collides: 'sometimes', share: 0, reason: null });
    const [x, y] = [Math.cos, Math.sin].map((f) => f(q[0]) + f(q[0] + q[1]));
    expect(Math.hypot(x + 1.3, y)).toBeLessThanOrEqual(2e-4);
  });

  test.each([
    [0.001, null],
    [0.05, 'Never'],
  ])('measures a least gap of %d, and gives the reason %s', async (gap, reason) => {
    const pair = (await pairsOf(arm({ limit: elbowAtGap(gap) }), ...FEW))['base hand'];
    expect(pair).toMatchObject({ collides: 'never', reason });
    expect(pair.distance).toBeCloseTo(gap, 6);
  });
});

describe('--write-srdf', () => {
  const write = async (files, ...options) => {
    const folder = folderWith(files);
    const result = await folder.run('robot', 'a.urdf', '--write-srdf', 'out', ...FEW, ...options);
    return { ...result, srdf: folder.read('out') };
  };

  test("gives MoveIt's reasons, to links that are fixed together too", async () => {
    const text = urdf(
      link('base', ball(0, 0.1)),
      link('gimbal'),
      link('mast', ball(5, 0.1)),
      link('hub', ball(0, 0.05)),
      link('cap', ball(0, 0.01)),
      link('flap', ball(5, 0.1)),
      joint('a', 'base', 'gimbal'),
      joint('b', 'gimbal', 'mast'),
      joint('c', 'mast', 'hub'),
      joint('d', 'hub', 'cap', { type: 'fixed' }),
      joint('e', 'cap', 'flap', { type: 'revolute' }),
    );
    const { srdf, stderr } = await write({ 'a.urdf': text });
    const entries = [...srdf.matchAll(/link1="(\w+)" link2="(\w+)" reason="(\w+)"/g)];
    expect(Object.fromEntries(entries.map(([, a, b, why]) => [`${a} ${b}`, why]))).toEqual({
      'base mast': 'Adjacent',
      'base hub': 'Always',
      'base cap': 'Always',
      'base flap': 'Never',
      'mast hub': 'Adjacent',
      'mast cap': 'Never',
      'hub cap': 'Adjacent',
      'hub flap': 'Never',
      'cap flap': 'Adjacent',
    });
    expect(stderr).toMatch(/stay checked.*mast with flap/);
  });

  test('keeps names as text, and reads back with the pairs that can collide', async () => {
    const text = arm().replaceAll('"upper"', '"a&quot;/&gt;&lt;b&amp;&#10;\u202eé"');
    const { srdf, stdout } = await write({ 'a.urdf': text }, '--never');
    expect(stdout).toContain('a"/><b&\\u000a\\u202eé');
    const robot = await loadRobot(text, { srdf });
    expect(robot.pairs).toEqual([['base', 'hand']]);
    expect(robot.warnings).toEqual([]);
    robot.dispose();
  });

  test('keeps all that the given SRDF has, and says where that is wrong', async () => {
    const start = [
      '<!-- é -- </robot> -->',
      '<robot name="arm"><group name="all"><joint name="elbow"/></group>',
      '<disable_collisions link1="hand" link2="base" reason="Never"/>',
      '<enable_collisions link1="upper" link2="base"/>',
      '',
    ].join('\r\n');
    const end = '</robot>\r\n<!-- </robot> -->';
    const { srdf, stderr } = await write({ 'a.urdf': arm(), in: start + end }, '--srdf', 'in');
    const added = '  <disable_collisions link1="upper" link2="hand" reason="Adjacent"/>\r\n';
    expect(srdf).toBe(start + added + end);
    expect(stderr).toContain('as Never that can collide: base with hand');
  });

  test('opens an SRDF that is one empty tag', async () => {
    const { srdf } = await write({ 'a.urdf': arm(), in: '<robot name="arm"/>' }, '--srdf', 'in');
    const robot = await loadRobot(arm(), { srdf });
    expect(robot.pairs).toEqual([['base', 'hand']]);
    robot.dispose();
  });

  test('replaces no input, and no earlier output when it fails', async () => {
    const folder = folderWith({ 'a.urdf': arm(), 'bad.urdf': '<robot>\n<link', s: '<robot/>' });
    const run = (...args) => folder.run('robot', ...args, '--write-srdf', 's');
    expectRefusal(await run('a.urdf', '--srdf', 's'), 'it is an input');
    expectRefusal(await run('bad.urdf'), 'bad.urdf, line 2');
    expectRefusal(await run('a.urdf', '--srdf', 'bad.urdf'), 'bad.urdf, line 2');
    expect(folder.read('s')).toBe('<robot/>');
  });
});

describe('meshes', () => {
  const STL = stlText([cube('part', 0, 1)]);
  const manifest = (name) => `<package><!-- <name>old</name> --><name> ${name} </name></package>`;
  const using = (...references) =>
    urdf(
      link(
        'base',
        references
          .map((each) => `<collision><geometry><mesh filename="${each}"/></geometry></collision>`)
          .join(''),
      ),
    );
  const URDF = 'ws/src/arm/urdf/a.urdf';
  const run = (reference, files, ...options) =>
    folderWith({ [URDF]: using(reference), ...files }).run('robot', URDF, ...FEW, ...options);
  const OWN = { 'ws/src/arm/meshes/a b.stl': STL };

  test.each([
    ['package://arm/meshes/a b.stl', OWN],
    ['package://arm/meshes/a%20b.stl', OWN],
    ['package://named/meshes/a b.stl', { ...OWN, 'ws/src/arm/package.xml': manifest('named') }],
    ['package:///meshes/a b.stl', OWN],
    ['package:///arm/meshes/a b.stl', OWN],
    ['../meshes/a b.stl', OWN],
    ['..\\meshes\\a b.stl', OWN],
    ['file://../meshes/a b.stl', OWN],
    ['package://hand/a.stl', { 'ws/src/hand/a.stl': STL }],
    [
      'package://hand/a.stl',
      { 'ws/src/x/y/a.stl': STL, 'ws/src/x/y/package.xml': manifest('hand') },
    ],
  ])('finds %s', async (reference, files) => {
    expect(await run(reference, files)).toMatchObject({ status: 0, stderr: '' });
  });

  test('takes --package before what it would find', async () => {
    const files = { 'ws/src/arm/a.stl': 'not a mesh', 'other/a.stl': STL };
    const result = await run(
      'package://arm/a.stl',
      files,
      '--package',
      'arm=other',
      '--package',
      'b=ws',
    );
    expect(result).toMatchObject({ status: 0, stderr: '' });
  });

  test('takes a renamed folder for the only package, but not for one of two', async () => {
    const { status, stderr } = await run('package://robot/meshes/a b.stl', OWN);
    expect(status).toBe(0);
    expect(stderr).toContain('taken to be ./ws/src/arm');
    const two = using('package://arm/meshes/a b.stl', 'package://hand/meshes/a b.stl');
    expectRefusal(await run('', { ...OWN, [URDF]: two }), '--package hand=DIR');
  });

  test('says what would help', async () => {
    expectRefusal(
      await run('package://hand/m/a.stl'),
      '--package hand=DIR, where DIR holds m/a.stl',
    );
    expectRefusal(await run('package://arm/a.stl'), 'there is no file ./ws/src/arm/a.stl');
    expectRefusal(await run('https://example.invalid/a.stl'), 'nothing is fetched');
    expectRefusal(await run('a.stl', {}, '--package', 'arm=none'), 'there is no folder none');
    expectRefusal(await run('a.stl', {}, '--package', 'arm'), 'Give a name and a folder');
  });

  test('reads outside the packages only where --package allows it', async () => {
    const folder = folderWith({ 'own/a.stl': STL, 'ws/arm/urdf/keep': '' });
    symlinkSync(folder.path('own/a.stl'), folder.path('ws/arm/link.stl'));
    symlinkSync(folder.path('own'), folder.path('ws/linked'));
    const read = (reference, ...options) => {
      writeFileSync(folder.path('ws/arm/urdf/a.urdf'), using(reference));
      return folder.run('robot', 'ws/arm/urdf/a.urdf', ...FEW, ...options);
    };
    for (const reference of [
      '../../../own/a.stl',
      'package://arm/../../own/a.stl',
      'package://arm/link.stl',
      `file://${folder.path('own/a.stl')}`,
      `package://${folder.path('own/a.stl')}`,
    ]) {
      expectRefusal(await read(reference), "outside the URDF's folder");
      expect((await read(reference, '--package', 'any=own')).status).toBe(0);
    }
    expectRefusal(await read('package://linked/a.stl'), 'linked was not found');
  });
});
