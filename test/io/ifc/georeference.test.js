import { expect, test } from 'vitest';
import { placed } from '../read.js';
import { boundsOf, near } from '../scenes.js';
import { reals, SiteFile } from './sites.js';

const MM = { prefix: '.MILLI.' };

function converted(options, numbers, mapUnit = (file) => file.metre, type = 'IFCMAPCONVERSION') {
  const file = new SiteFile(options);
  const crs = file.add(`IFCPROJECTEDCRS('EPSG:28992',$,$,$,$,$,${mapUnit(file)})`);
  file.add(`${type}(${file.model},${crs},${Array.isArray(numbers) ? reals(...numbers) : numbers})`);
  file.box('box');
  return file.load();
}

const none = () => '$';
const foot = (file) => file.unit('LENGTH', 0.3048, 'METRE');
const IFC4X3 = { schema: 'IFC4X3' };
const RIGID = 'IFCLENGTHMEASURE(100.),IFCLENGTHMEASURE(200.),$';

test.each([
  ['a turn', [{}, [100, 200, 5, 3, 4, 1]], [90, 220, 35]],
  ['omitted values', [{}, [100, 200, 5, null, null, null]], [110, 220, 35]],
  ['half an axis', [{}, [100, 200, 5, null, 1, null]], [80, 210, 35]],
  ['the scale of a projection', [{}, [100, 200, 0, 1, 0, 0.999]], [109.99, 219.98, 29.97]],
  ['a scale of units', [MM, [100, 200, 5, 1, 0, 0.001]], [100010, 200020, 5030]],
  ['both scales', [MM, [100, 200, 0, 1, 0, 0.000999]], [100009.99, 200019.98, 29.97]],
  ['a forgotten scale', [MM, [100, 200, 5, 1, 0, null]], [100010, 200020, 5030]],
  ['an inverted scale', [MM, [100, 200, 5, 1, 0, 1000]], [100010, 200020, 5030]],
  ['a unit that the scale implies', [MM, [100, 200, 5, 1, 0, 0.001], none], [100010, 200020, 5030]],
  ['no map unit', [MM, [100, 200, 5, 1, 0, 1], none], [110, 220, 35]],
  ['millimetres called metres', [MM, [3e8, 5e9, 0, 1, 0, null]], [3e8 + 10, 5e9 + 20, 30]],
  ['a map in feet', [{}, [100, 200, 0, 1, 0, 1 / 0.3048], foot], [40.48, 80.96, 30]],
  [
    'factors',
    [IFC4X3, [100, 200, 0, 0, 1, 1, 2, 3, 4], none, 'IFCMAPCONVERSIONSCALED'],
    [40, 220, 120],
  ],
  ['a rigid operation', [IFC4X3, RIGID, none, 'IFCRIGIDOPERATION'], [110, 220, 30]],
])('a map conversion with %s', async (_, args, expected) => {
  const { parts, mapConversion } = await converted(...args);
  expect(placed(mapConversion.pose, [10, 20, 30])).toEqual(near(expected, 6));
  expect(mapConversion.crs).toBe('EPSG:28992');
  expect(boundsOf(parts[0])[0]).toEqual(near([0, 0, 0]));
});

test.each([
  ['come before it', [10, 0, 0], [100, 210, 0]],
  ['count once if it repeats them', [100, 200, 0], [100, 200, 0]],
])('world coordinates %s', async (_, origin, expected) => {
  const { parts, mapConversion } = await converted({ world: [origin] }, [100, 200, 0, 0, 1, 1]);
  expect(placed(mapConversion.pose, boundsOf(parts[0])[0])).toEqual(near(expected));
});

test('IFC2X3 states one in property sets', async () => {
  const file = new SiteFile({ schema: 'IFC2X3', ...MM });
  const set = (name, values) => {
    const properties = Object.entries(values).map(([key, value]) =>
      file.add(`IFCPROPERTYSINGLEVALUE('${key}',$,${value},$)`),
    );
    file.add(`IFCPROPERTYSET('${name}',$,'${name}',$,(${properties}))`);
  };
  set('ePset_MapConversion', {
    Eastings: 'IFCLENGTHMEASURE(100.)',
    Northings: 'IFCLENGTHMEASURE(200.)',
    XAxisAbscissa: 'IFCREAL(0.)',
    XAxisOrdinate: 'IFCREAL(1.)',
  });
  set('EPset_ProjectedCRS', { Name: "IFCLABEL('EPSG:2056')", MapUnit: "IFCIDENTIFIER('METRE')" });
  file.box('box');
  const { pose, ...map } = (await file.load()).mapConversion;
  expect(placed(pose, [10, 20, 30])).toEqual([99980, 200010, 30]);
  expect(map).toEqual({ crs: 'EPSG:2056', metersPerMapUnit: 1 });
});
