import { describe, expect, test } from 'vitest';
import { identityOf } from '../../../src/io/identity.ts';
import { loadModel } from '../../../src/io/index.ts';
import { aggregates, building, contains, fills, groups, named, nests, voids } from './building.js';

const load = (text) => loadModel(Buffer.from(text), { name: 'a.ifc' });

/** One field of each part, by id. */
async function fieldOf(field, text) {
  const { parts } = await load(text);
  return Object.fromEntries(parts.map((part) => [part.id, part[field]]));
}

const proxies = (...keys) =>
  Object.fromEntries(keys.map((key) => [key, 'IFCBUILDINGELEMENTPROXY']));
const STOREYS = {
  ground: named('IFCBUILDINGSTOREY', 'Ground'),
  first: named('IFCBUILDINGSTOREY', 'First'),
};
const ELEMENT = ['IfcElement', 'IfcProduct', 'IfcObject', 'IfcObjectDefinition', 'IfcRoot'];

describe('a class', () => {
  test.each([
    ['IFC2X3', 'IfcWallStandardCase', ['IfcWall', 'IfcBuildingElement']],
    [
      'IFC2X3',
      'IfcReinforcingBar',
      ['IfcReinforcingElement', 'IfcBuildingElementComponent', 'IfcBuildingElement'],
    ],
    ['IFC4', 'IfcReinforcingBar', ['IfcReinforcingElement', 'IfcElementComponent']],
    [
      'IFC4_ADD2',
      'IfcPipeSegment',
      ['IfcFlowSegment', 'IfcDistributionFlowElement', 'IfcDistributionElement'],
    ],
    ['IFC4X3_ADD2', 'IfcPile', ['IfcDeepFoundation', 'IfcBuiltElement']],
    ['IFC4X1', 'IfcBeamStandardCase', ['IfcBeam', 'IfcBuildingElement']],
  ])('in %s, %s has its spelling and its supertypes', async (schema, type, nearest) => {
    const { parts } = await load(building({ a: type.toUpperCase() }, {}, schema));
    expect(identityOf(parts[0])).toEqual({ id: 'a', type, supertypes: [...nearest, ...ELEMENT] });
  });

  test('of an element is known to its pieces, and not to what is only fixed to it', async () => {
    const text = building(proxies('block', 'tap', 'looped'), {
      ...STOREYS,
      wall: named('IFCWALLSTANDARDCASE', 'Wall'),
      course: named('IFCELEMENTASSEMBLY', 'Course'),
      ring: named('IFCROOF', 'Ring'),
      ...[
        aggregates('ground', 'wall'),
        aggregates('wall', 'course'),
        aggregates('course', 'block'),
        nests('wall', 'tap'),
        aggregates('ring', 'looped'),
        aggregates('looped', 'ring'),
      ],
    });
    const { block, tap } = await fieldOf('assemblyTypes', text);
    const walls = ['IfcWallStandardCase', 'IfcWall', 'IfcBuildingElement'];
    expect(block).toEqual(['IfcElementAssembly', ...ELEMENT, ...walls]);
    expect(tap).toBeUndefined();
  });

  test('of no known schema stays as it is written', async () => {
    const { parts } = await load(building({ a: 'IFCGADGET' }));
    expect(identityOf(parts[0])).toEqual({ id: 'a', type: 'IFCGADGET' });
  });
});

describe('a storey', () => {
  test('is found through spaces, assemblies, nesting and openings', async () => {
    const text = building(proxies('wall', 'desk', 'bolt', 'tap', 'door', 'tree', 'loose'), {
      ...STOREYS,
      site: named('IFCSITE', 'Site'),
      room: named('IFCSPACE', 'Room'),
      bay: named('IFCSPACE', 'Bay'),
      truss: named('IFCELEMENTASSEMBLY', 'Truss'),
      joint: named('IFCELEMENTASSEMBLY', 'Joint'),
      hole: named('IFCOPENINGELEMENT', 'Hole'),
      ...[
        aggregates('site', 'ground', 'first'),
        contains('site', 'tree'),
        contains('ground', 'wall'),
        aggregates('first', 'room'),
        aggregates('room', 'bay'),
        contains('bay', 'desk', 'truss'),
        aggregates('truss', 'joint'),
        aggregates('joint', 'bolt'),
        nests('desk', 'tap'),
        voids('wall', 'hole'),
        fills('hole', 'door'),
      ],
    });
    expect(await fieldOf('storey', text)).toEqual({
      wall: 'Ground',
      door: 'Ground',
      desk: 'First',
      bolt: 'First',
      tap: 'First',
    });
  });

  test("of a part's own outranks that of its assembly", async () => {
    const text = building(proxies('lower', 'upper'), {
      ...STOREYS,
      room: named('IFCSPACE', 'Room'),
      stair: named('IFCSTAIR', 'Stair'),
      ...[
        contains('ground', 'stair'),
        aggregates('stair', 'lower', 'upper'),
        aggregates('first', 'room'),
        contains('room', 'upper'),
      ],
    });
    expect(await fieldOf('storey', text)).toEqual({ lower: 'Ground', upper: 'First' });
  });

  test.each([
    [String.raw`Erdgescho\S\_`, 'Erdgeschoß'],
    [String.raw`\X\C9tage`, 'Étage'],
    [String.raw`\X2\042D044204300436\X0\ 1`, 'Этаж 1'],
    [String.raw`\X2\D83CDFE0\X0\\X4\0001F3E0\X0\!`, '🏠🏠!'],
    [String.raw`\PB\Pi\S\jtro \PE\\S\M\PA\\S\M`, 'Piętro ЭÍ'],
    [String.raw`It''s a\\b; #1`, "It's a\\b; #1"],
    ['階', '階'],
  ])('written %s is named %s', async (written, name) => {
    const more = { level: named('IFCBUILDINGSTOREY', written), in: contains('level', 'a') };
    expect(await fieldOf('storey', building(proxies('a'), more))).toEqual({ a: name });
  });
});

test('systems reach through assemblies and subsystems, and other groups are none', async () => {
  const text = building(proxies('pipe', 'pump', 'cable', 'desk'), {
    water: named('IFCDISTRIBUTIONSYSTEM', 'Water'),
    twin: named('IFCSYSTEM', 'Water'),
    power: named('IFCDISTRIBUTIONSYSTEM', 'Power'),
    circuit: named('IFCDISTRIBUTIONCIRCUIT', 'Circuit 1'),
    zone: named('IFCZONE', 'Zone'),
    lot: named('IFCGROUP', 'Lot'),
    skid: named('IFCELEMENTASSEMBLY', 'Skid'),
    ...[
      groups('water', 'pipe', 'skid'),
      groups('twin', 'pipe'),
      aggregates('skid', 'pump'),
      aggregates('power', 'circuit'),
      groups('circuit', 'cable', 'pump'),
      groups('zone', 'desk'),
      groups('lot', 'desk'),
    ],
  });
  expect(await fieldOf('systems', text)).toEqual({
    pipe: ['Water'],
    pump: ['Circuit 1', 'Power', 'Water'],
    cable: ['Circuit 1', 'Power'],
  });
});

test('a parent is the nearest assembly, never a place, and passes on its host', async () => {
  const text = building(proxies('wall', 'leaf', 'hinge'), {
    ...STOREYS,
    hole: named('IFCOPENINGELEMENT', 'Hole'),
    door: named('IFCDOOR', 'Door'),
    fittings: named('IFCELEMENTASSEMBLY', ''),
    ...[
      aggregates('ground', 'wall'),
      voids('wall', 'hole'),
      fills('hole', 'door'),
      aggregates('door', 'leaf', 'fittings'),
      aggregates('fittings', 'hinge'),
    ],
  });
  const { parts } = await load(text);
  expect(parts.map(({ parent, parentName, host }) => [parent, parentName, host])).toEqual([
    [undefined, undefined, undefined],
    ['door', 'Door', 'wall'],
    ['fittings', undefined, 'wall'],
  ]);
});

describe('in a damaged file', () => {
  test('cycles are followed once', async () => {
    const text = building(proxies('a', 'b', 'c'), {
      ...STOREYS,
      x: named('IFCSYSTEM', 'X'),
      y: named('IFCSYSTEM', 'Y'),
      hole: named('IFCOPENINGELEMENT', 'Hole'),
      ...[
        aggregates('a', 'b', 'ground'),
        aggregates('b', 'a'),
        aggregates('c', 'c'),
        contains('ground', 'a'),
        groups('x', 'y', 'a'),
        groups('y', 'x'),
        voids('c', 'hole'),
        fills('hole', 'c'),
      ],
    });
    const { parts } = await load(text);
    expect(
      parts.map(({ parent, storey, systems, host }) => [parent, storey, systems, host]),
    ).toEqual([
      ['b', 'Ground', ['X', 'Y'], undefined],
      ['a', 'Ground', ['X', 'Y'], undefined],
      [undefined, undefined, undefined, undefined],
    ]);
  });

  test('a relationship to nothing says nothing', async () => {
    const text = building(proxies('a'), [
      aggregates('gone', 'a'),
      contains('gone', 'a'),
      groups('gone', 'a'),
      fills('gone', 'a'),
      ['IFCRELASSIGNSTOGROUP', '$'],
    ]);
    expect(Object.keys(identityOf((await load(text)).parts[0]))).toEqual([
      'id',
      'type',
      'supertypes',
    ]);
  });

  test('assemblies with one GlobalId do not pass for one assembly', async () => {
    const text = building(proxies('a', 'b'), {
      left: named('IFCELEMENTASSEMBLY', 'Left'),
      right: named('IFCELEMENTASSEMBLY', 'Right'),
      ...[aggregates('left', 'a'), aggregates('right', 'b')],
    });
    const { parts, warnings } = await load(text.replace("'right'", "'left'").replace("'b'", "'a'"));
    expect(parts.map(({ id, parent, parentName }) => [id, parent, parentName])).toEqual([
      ['a', undefined, 'Left'],
      ['a', undefined, 'Right'],
    ]);
    expect(warnings).toEqual(['The GlobalId "a" and 1 more each belong to several elements.']);
  });
});

test('assemblies may nest to any depth', async () => {
  const more = { ...STOREYS, air: named('IFCSYSTEM', 'Air') };
  for (let i = 0; i < 20_000; i++) {
    more[`n${i}`] = named('IFCELEMENTASSEMBLY', `N${i}`);
    more[`r${i}`] = aggregates(`n${i}`, i ? `n${i - 1}` : 'a');
  }
  Object.assign(more, [contains('first', 'n19999'), groups('air', 'n19999')]);
  const { parts } = await load(building(proxies('a'), more));
  expect(parts).toMatchObject([{ storey: 'First', systems: ['Air'], parent: 'n0' }]);
});
