import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { readRobotModel } from '../../src/robot/load.ts';
import { seeded } from '../support/random.js';
import {
  BALL,
  collision,
  failure,
  joint,
  LIMIT,
  link,
  links,
  oneJoint,
  pairsOf,
  posesOf,
  urdf,
} from './descriptions.js';

const near = (values) => values.map((value) => expect.closeTo(value, 12));
const rpy = (roll, pitch, yaw) =>
  new Matrix4().makeRotationFromEuler(new Euler(roll, pitch, yaw, 'ZYX'));
const poseOf = async (text, q, name = 'b') => posesOf(await readRobotModel(text), q)[name];
const pointOf = async (point, ...rest) =>
  new Vector3(...point).applyMatrix4(await poseOf(...rest)).toArray();
const mimic = (name, more = '') => `<mimic joint="${name}" ${more}/>`;

it.each([
  ['<box size="0 0 0"/>', 0],
  ['<sphere radius="0"/>', 0],
  ['<cylinder radius="0" length="0"/>', 0],
  ['<box size="1 1 0"/>', 1],
  ['<cylinder radius="1" length="0"/>', 1],
  ['<cylinder radius="0" length="1"/>', 1],
])('%s makes %i shapes, since only one with no size is a placeholder', async (geometry, count) => {
  const text = urdf(link('a', collision(geometry)), link('b'), joint('j', 'revolute', 'a', 'b'));
  const { frames, pairs, warnings } = await readRobotModel(text);
  expect([frames[0].shapes.length, pairs.length]).toEqual([count, count]);
  expect(warnings).toEqual(count ? [] : [expect.stringMatching(/link "a".*no size/)]);
});

describe('a joint', () => {
  it('rolls, pitches and yaws about fixed axes, and then moves along its own axis', async () => {
    const random = seeded(1);
    for (let i = 0; i < 20; i++) {
      const [xyz, angles, axis, value] = [
        random.point(),
        random.point(4),
        random.point(5),
        random.between(-2, 2),
      ];
      const content = `<origin xyz="${xyz.join(' ')}" rpy="${angles.join(' ')}"/><axis xyz="${axis.join(' ')}"/>${LIMIT}`;
      const origin = rpy(...angles).setPosition(...xyz);
      const unit = new Vector3(...axis).normalize();
      const turn = new Matrix4().makeRotationAxis(unit, value);
      const slide = new Matrix4().makeTranslation(unit.multiplyScalar(value));
      const motions = { fixed: new Matrix4(), revolute: turn, continuous: turn, prismatic: slide };
      for (const [type, motion] of Object.entries(motions)) {
        const { elements } = await poseOf(oneJoint(type, content), [value]);
        expect(elements).toEqual(near(origin.clone().multiply(motion).elements));
      }
    }
  });

  it('takes a quaternion for its origin', async () => {
    const text = oneJoint('fixed', '<origin quat_xyzw="0 0 2 2"/>');
    expect(await pointOf([1, 0, 0], text, [])).toEqual(near([0, 1, 0]));
  });

  it('by default is at the origin, along x, with limits of 0', async () => {
    const text = oneJoint('prismatic', '<origin/><limit upper="3"/>');
    expect(await pointOf([0, 0, 0], text, [2])).toEqual([2, 0, 0]);
    expect((await readRobotModel(text)).joints).toEqual([
      { name: 'j', type: 'prismatic', lower: 0, upper: 3 },
    ]);
    const { warnings } = await readRobotModel(oneJoint('revolute', '<limit effort="1"/>'));
    expect(warnings).toEqual([expect.stringMatching(/joint "j".*both are 0/)]);
  });

  it.each([
    ['continuous', LIMIT],
    ['revolute', '<limit lower="-inf" upper="inf"/>'],
    ['revolute', '<limit lower="-1.79769e+308" upper="1.79769e+308"/>'],
  ])('turns freely if %s with %s', async (type, limit) => {
    const { joints } = await readRobotModel(oneJoint(type, limit));
    expect(joints).toEqual([{ name: 'j', type: 'continuous', lower: -Math.PI, upper: Math.PI }]);
  });

  it.each([
    ['0 0 1', [2, 3, 0]],
    ['1 0 0', [0, 2, 3]],
    ['0 5 0', [3, 0, 2]],
    ['0 0 -1', [2, -3, 0]],
    ['0 3 4', [2, 2.4, -1.8]],
  ])('is planar across the normal %s', async (normal, position) => {
    const text = oneJoint('planar', `<axis xyz="${normal}"/>`);
    const { joints } = await readRobotModel(text);
    expect(joints.map(({ name }) => name)).toEqual(['j/x', 'j/y', 'j/yaw']);
    const axis = new Vector3(...normal.split(' ').map(Number)).normalize();
    const expected = new Matrix4().makeRotationAxis(axis, 0.7).setPosition(...position);
    expect((await poseOf(text, [2, 3, 0.7])).elements).toEqual(near(expected.elements));
  });

  it('floats as an origin would place it', async () => {
    const text = oneJoint('floating', '<origin xyz="10 0 0"/><axis xyz="0 0 0"/>');
    const { joints } = await readRobotModel(text);
    expect(joints.map(({ name }) => name.slice(2))).toEqual([
      'x',
      'y',
      'z',
      'roll',
      'pitch',
      'yaw',
    ]);
    const { elements } = await poseOf(text, [1, 2, 3, 0.4, 0.5, 0.6]);
    expect(elements).toEqual(near(rpy(0.4, 0.5, 0.6).setPosition(11, 2, 3).elements));
  });

  it.each([
    [0.4, -0.5, 2.6],
    [0.3, Math.PI / 2, 1],
    [2, -Math.PI / 2, -1],
  ])("floats to an SRDF's quaternion for the angles %d, %d, %d", async (...angles) => {
    const pose = rpy(...angles).setPosition(1, 2, 3);
    const value = [1, 2, 3, ...new Quaternion().setFromRotationMatrix(pose).toArray()].join(' ');
    const srdf = urdf(
      `<group_state name="s" group="g"><joint name="j" value="${value}"/></group_state>`,
    );
    const model = await readRobotModel(oneJoint('floating', ''), { srdf });
    expect(posesOf(model, model.states.get('s')).b.elements).toEqual(near(pose.elements));
  });

  it('follows a chain of mimics, in whatever order they are written', async () => {
    const text = urdf(
      joint('third', 'prismatic', 'a', 'd', mimic('second', 'multiplier="-3" offset="1"')),
      joint('second', 'prismatic', 'a', 'c', mimic('first', 'multiplier="2" offset="0.5"')),
      joint('first', 'revolute', 'a', 'b'),
      links('d', 'c', 'b', 'a'),
    );
    expect((await readRobotModel(text)).joints.map(({ name }) => name)).toEqual(['first']);
    expect(await pointOf([0, 0, 0], text, [1], 'd')).toEqual([-3 * (2 + 0.5) + 1, 0, 0]);
  });

  it.each([
    ['prismatic', [0, 2, 1]],
    ['revolute', [Math.sin(2), 0, Math.cos(2)]],
  ])('stays at its offset if it is %s and mimics a fixed joint', async (type, point) => {
    const content = `<origin rpy="0 0 ${Math.PI / 2}"/>${mimic('k', 'offset="2"')}`;
    const text = urdf(
      links('a', 'b', 'c'),
      joint('j', type, 'a', 'b', content),
      joint('k', 'fixed', 'a', 'c'),
    );
    expect(await readRobotModel(text)).toMatchObject({
      joints: [],
      pairs: [],
      warnings: [expect.stringContaining('stays at 2')],
    });
    expect(await pointOf([0, 0, 1], text, [])).toEqual(near(point));
  });

  it('needs no axis or leader if it is fixed', async () => {
    const model = await readRobotModel(oneJoint('fixed', `<axis xyz="0 0 0"/>${mimic('none')}`));
    expect(model).toMatchObject({ joints: [], warnings: [] });
  });
});

describe('the pairs', () => {
  it('are of links with geometry that a moving joint parts', async () => {
    const text = urdf(
      links('a', 'b', 'd', 'e'),
      link('c', ''),
      joint('ab', 'fixed', 'a', 'b'),
      joint('bc', 'revolute', 'b', 'c'),
      joint('cd', 'fixed', 'c', 'd'),
      joint('ce', 'fixed', 'c', 'e'),
    );
    expect(pairsOf(await readRobotModel(text))).toEqual(['ad', 'ae', 'bd', 'be']);
  });

  it('are missed aloud if nothing has geometry', async () => {
    const { warnings } = await readRobotModel(urdf(link('a', '')));
    expect(warnings).toEqual([expect.stringContaining('no link has a <collision>')]);
  });
});

describe('a long chain', () => {
  const chain = (count, content) =>
    urdf(
      Array.from({ length: count }, (_, i) => link(i, content)).join(''),
      Array.from({ length: count - 1 }, (_, i) =>
        joint(i, 'prismatic', i, i + 1, i < count - 2 ? mimic(i + 1) : LIMIT),
      ).join(''),
    );

  it('of links and of mimics needs no stack', async () => {
    const srdf = urdf('<group name="g"><chain base_link="0" tip_link="14999"/></group>');
    const model = await readRobotModel(chain(15_000, ''), { srdf });
    expect(posesOf(model, [1])[14_999].elements[12]).toBe(14_999);
    expect(model.groups.get('g')).toEqual(['14998']);
  });

  it('is refused if it has over a million pairs', async () => {
    await expect(readRobotModel(chain(1415, BALL))).rejects.toMatchObject(
      failure(/1415 links.*1000405 pairs/, 'LIMIT_EXCEEDED'),
    );
  });
});

describe('a file as it is really saved', () => {
  const clean = urdf(links('a', 'bräs€'), joint('j', 'revolute', 'a', 'bräs€'));
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n${clean}`;
  const within = (text) => clean.replace('</robot>', () => `${text}</robot>`);
  const ansi = (text, euro) => Buffer.from(text.replaceAll('€', euro), 'latin1');

  it.each(
    Object.entries({
      bytes: new TextEncoder().encode(clean),
      'text with a BOM': `\ufeff${declared('UTF-8')}`,
      'bytes with a BOM': Buffer.from(`\ufeff${declared('UTF-8')}`),
      CRLF: declared('UTF-8').replaceAll('\n', '\r\n'),
      'UTF-16': Buffer.from(`\ufeff${declared('UTF-16')}`, 'utf16le'),
      'big-endian UTF-16 with no BOM': Buffer.from(declared('UTF-16'), 'utf16le').swap16(),
      'UTF-8 that claims to be UTF-16': Buffer.from(declared('UTF-16')),
      'Windows-1252 that claims to be UTF-8': ansi(declared('UTF-8'), '\x80'),
      'ISO-8859-15': ansi(declared('ISO-8859-15'), '\xa4'),
      'a comment before the declaration': `\n<!-- licence -->\n${declared('UTF-8')}`,
      'rules in comments': within('<!------ arm -----> <!-- <link name="${old}"/> --->'),
      'a comment mark in CDATA': within('<gazebo><![CDATA[ <!-- ]]></gazebo>'),
      'a DOCTYPE': `<!DOCTYPE robot>${clean}`,
      namespaces: clean.replace(
        '<robot',
        '<robot xmlns="http://www.ros.org" xmlns:xacro="http://www.ros.org/wiki/xacro"',
      ),
      extensions: within(
        '<gazebo><sensor:ray a="$(find b)"/><link name="x"/><include/></gazebo><transmission><joint name="j"/></transmission>',
      ),
      'deep nesting': within('<a>'.repeat(20_000) + '</a>'.repeat(20_000)),
      'a dangling visual': clean.replace(
        '</link>',
        '<visual><geometry><mesh filename="gone.dae"/></geometry></visual></link>',
      ),
      'spaced numbers': clean.replace('lower="-2" upper="2"', 'lower=" -2. " upper="\n+.2E1\t"'),
    }),
  )('reads the same with %s', async (_, file) => {
    const model = await readRobotModel(file);
    expect(pairsOf(model)).toEqual(['abräs€']);
    expect(model).toMatchObject({ joints: [{ name: 'j', lower: -2, upper: 2 }], warnings: [] });
  });
});

describe('a bad file', () => {
  const shaped = (geometry) => urdf(link('a', collision(geometry)));
  const three = (...joints) => urdf(links('a', 'b', 'c'), ...joints);
  const laughs = '<!DOCTYPE robot [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>';

  it.each(
    [
      ['', /the file is empty/],
      [Buffer.from('version https://git-lfs'), /not XML/],
      ['<!-- nothing -->', /not well formed/],
      ['<robot>\n<!--\n\n--><link name="a">\n</robot>', /line 5: the XML is not well formed/],
      [oneJoint('fixed').slice(0, -20), /not well formed/],
      [`<robot><!-- ${links('a')}</robot>`, /not well formed/],
      [laughs + urdf(link('&b;')), /undefined entity/],
      ['<sdf/>', /SDFormat/],
      [urdf('<group name="arm"/>'), /no <link>.*SRDF/],
      [urdf('<link\n/>'), /line 2: <link> has no name/],
      [urdf(links('a', 'a')), /line 3, link "a": the link at line 2 has the same name/],
      [urdf(links('a', 'b')), /2 roots.*"a", "b"/],
      [
        urdf(links('a', 'elbow'), joint('j', 'fixed', 'a', 'elbw')),
        /joint "j": its child is "elbw".*mean "elbow"/,
      ],
      [urdf(links('a'), '<joint name="j" type="fixed"/>'), /joint "j": <joint> has no <parent>/],
      [urdf(links('a'), joint('j', 'fixed', 'a', 'a')), /joint "j": links form a cycle.*"a" → "a"/],
      [
        three(joint('j', 'fixed', 'b', 'c'), joint('k', 'fixed', 'c', 'b')),
        /cycle.*"b" → "c" → "b"/,
      ],
      [
        three(joint('j', 'fixed', 'a', 'c'), joint('k', 'fixed', 'b', 'c')),
        /joint "k": "c" is already the child of "j"/,
      ],
      [three(joint('j', 'fixed', 'a', 'b'), joint('j', 'fixed', 'b', 'c')), /joint "j".*same name/],
      [
        three(joint('j', 'planar', 'a', 'b'), joint('j/x', 'prismatic', 'b', 'c')),
        /joint "j\/x".*same name/,
      ],
      [
        three(
          joint('j', 'revolute', 'a', 'b', mimic('k')),
          joint('k', 'revolute', 'b', 'c', mimic('j')),
        ),
        /mimics form a cycle: "j" → "k" → "j"/,
      ],
      [
        three(joint('j', 'planar', 'a', 'b'), joint('k', 'revolute', 'b', 'c', mimic('j'))),
        /joint "k".*no single value/,
      ],
      [oneJoint('revolute', mimic('k')), /joint "j": it mimics "k", but there is no such joint/],
      [oneJoint('ball'), /joint "j": the type of <joint> is "ball"/],
      [oneJoint('revolute', ''), /joint "j": a revolute joint needs a <limit>/],
      [
        oneJoint('revolute', '<limit lower="1" upper="-1"/>'),
        /joint "j": the lower limit, 1, is above/,
      ],
      [
        oneJoint('revolute', '<limit lower="inf" upper="inf"/>'),
        /joint "j": the lower of <limit> is "inf"/,
      ],
      [oneJoint('continuous', '<axis xyz="0 0 0"/>'), /joint "j": the xyz of <axis>.*a direction/],
      ...['0 0', '0,1 0 0', '0 0 nan', '0x1 0 0', '1e999 0 0', '0 0 pi/2'].map((text) => [
        oneJoint('fixed', `<origin rpy="${text}"/>`),
        new RegExp(`joint "j": the rpy of <origin> is "${text}"`),
      ]),
      [shaped(''), /link "a": <geometry> is empty/],
      [shaped('<box size="1 -1 1"/>'), /link "a": the size of <box>.*0 or more/],
      [shaped('<sphere radius="-1"/>'), /link "a": the radius of <sphere>.*0 or more/],
      [shaped('<cylinder radius="1"/>'), /link "a": <cylinder> has no length/],
      [shaped('<mesh filename="m.stl" scale="1 0 1"/>'), /link "a": the scale of <mesh>/],
      [shaped('<mesh filename=""/>'), /link "a": <mesh> has no filename/],
      [shaped('<plane/>'), /link "a": the geometry is "plane"/, 'UNSUPPORTED'],
      ...[
        urdf('<xacro:include filename="arm.xacro"/>', links('a')),
        urdf('<include filename="arm.xacro"/>', links('a')),
        urdf(link('a', '<xacro:insert_block name="b"/>')),
        urdf(link('${prefix}base')),
        shaped('<sphere radius="${r}"/>'),
        shaped('<mesh filename="file://$(find arm)/m.stl"/>'),
      ].map((text) => [text, /xacro robot\.urdf\.xacro > robot\.urdf$/, 'UNSUPPORTED']),
      ['robots/arm.urdf', /pass the file's content/, 'INVALID_OPTION'],
      [undefined, /urdf is undefined/, 'INVALID_OPTION'],
    ].map(([file, pattern, code]) => ({ file, pattern, code })),
  )('is refused with $pattern', async ({ file, pattern, code }) => {
    await expect(readRobotModel(file)).rejects.toMatchObject(failure(pattern, code));
  });
});
