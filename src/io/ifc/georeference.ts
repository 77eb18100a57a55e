import { compose, IDENTITY, writeMatrix } from '../../math/affine.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { textOf, type Value } from '../cad/parameters.js';
import type { ReadContext } from '../context.js';
import type { MapConversion } from '../types.js';
import { readLengthUnit, sizeOfUnit } from './ifc-units.js';
import type { WorldCoordinates } from './world-coordinates.js';

/** A conversion's numbers as the file has them, whichever way it states them. */
interface Stated {
  crs: string;
  /** In metres. */
  mapUnit: number | null;
  origin: (number | undefined)[];
  xAxis: (number | undefined)[];
  /** For each axis, with any change of unit that the writer has put in. */
  scales: number[];
}

const OPERATIONS = ['IFCMAPCONVERSION', 'IFCMAPCONVERSIONSCALED', 'IFCRIGIDOPERATION'];

const FOOT = 0.3048;
const SURVEY_FOOT = 1200 / 3937;
const MAP_UNITS = [1, FOOT, SURVEY_FOOT, 0.001];
const UNIT_LABELS: [RegExp, number][] = [
  [/milli|^mm$/i, 0.001],
  [/met(re|er)|^m$/i, 1],
  [/survey|\bus\b|ftus/i, SURVEY_FOOT],
  [/f(oo|ee)?t/i, FOOT],
];

/** Projections stretch lengths by far less than this, and units differ by far more. */
const MOST_DISTORTION = 0.05;
/** Metres. No map reaches so far, even with a zone's number before its eastings. */
const BEYOND_ANY_MAP = 1e8;
/** Metres. Two offsets this close are one, written twice. */
const SAME_OFFSET = 1e-3;
/** Converting a unit leaves an error beyond these digits, which would tell equal conversions apart. */
const DIGITS = 15;

/** A number, bare or typed as in IFCLENGTHMEASURE(2.). */
const measureOf = (value: Value | undefined): number | undefined =>
  [value].flat().find((item) => typeof item === 'number');

const tidied = (value: number): number => Number(value.toPrecision(DIGITS));
const distortion = (scale: number): number => Math.abs(Math.log(scale));
const leastBy = (values: number[], cost: (value: number) => number): number =>
  values.reduce((best, value) => (cost(value) < cost(best) ? value : best));

/** Where the model's world space is on a map. To be called once the parts are placed. */
export function readMapConversion(
  file: ExchangeFile,
  world: WorldCoordinates,
  context: ReadContext,
): MapConversion | undefined {
  const stated = fromOperation(file, world, context) ?? fromPropertySets(file);
  if (!stated) return undefined;
  const unit = readLengthUnit(file) ?? 1;
  const mapUnit = mapUnitOf(stated, unit);
  const origin = stated.origin.map((value = 0) => tidied(value * ((mapUnit ?? unit) / unit)));
  const [x, y, z] = stated.scales.map((scale) => withoutUnits(scale, unit, mapUnit ?? unit));
  const [abscissa = 0, ordinate = 0] = stated.xAxis;
  const length = Math.hypot(abscissa, ordinate);
  const [cos, sin] = length > 0 ? [abscissa / length, ordinate / length] : [1, 0];
  let pose: Float64Array = Float64Array.of(
    x * cos,
    x * sin,
    0,
    0 - y * sin,
    y * cos,
    0,
    0,
    0,
    z,
    ...origin,
  );
  if (!pose.every(Number.isFinite) || !(Math.min(x, y, z) > 0)) {
    throw context.error(
      'the map conversion has a scale or an offset that is out of range. Correct it.',
    );
  }

  // Revit can write one offset in both places.
  const shift = world.transformOf(world.modelContext).subarray(9);
  const isRepeated =
    Math.hypot(shift[0], shift[1]) * unit > SAME_OFFSET &&
    Math.hypot(shift[0] - origin[0], shift[1] - origin[1]) * unit <= SAME_OFFSET;
  if (isRepeated) {
    context.warn(
      'The map conversion repeats the offset of the world coordinates, so it counts once.',
    );
    pose = compose(
      pose,
      IDENTITY.map((value, i) => (i < 9 ? value : -shift[i - 9])),
    );
  }
  return {
    pose: writeMatrix(pose, new Float64Array(16)),
    crs: stated.crs,
    metersPerMapUnit: mapUnit,
  };
}

function mapUnitOf(
  { mapUnit, origin: [east = 0, north = 0], scales: [scale] }: Stated,
  unit: number,
): number | null {
  if (mapUnit !== null) {
    // Some writers declare metres, and give the project's millimetres.
    return Math.hypot(east, north) * mapUnit < BEYOND_ANY_MAP ? mapUnit : unit;
  }
  // A scale that is a ratio of units tells the map's.
  if (distortion(scale) < MOST_DISTORTION) return null;
  const cost = (candidate: number): number => distortion((scale * candidate) / unit);
  const implied = leastBy(MAP_UNITS, cost);
  return cost(implied) < MOST_DISTORTION ? implied : null;
}

/** A scale should include the ratio of the units, but writers also leave that out, or invert it. */
function withoutUnits(scale: number, unit: number, mapUnit: number): number {
  const readings = [mapUnit / unit, 1, unit / mapUnit, 1 / unit, unit].map(
    (ratio) => scale * ratio,
  );
  const likeliest = leastBy(readings, distortion);
  return tidied(distortion(likeliest) < MOST_DISTORTION ? likeliest : readings[0]);
}

function fromOperation(
  file: ExchangeFile,
  world: WorldCoordinates,
  context: ReadContext,
): Stated | undefined {
  // An operation may also lead from one map to another.
  const operations = OPERATIONS.flatMap((type) => file.ofType(type)).filter(
    ({ parameters }) => !file.follow(parameters[0])?.type.endsWith('CRS'),
  );
  const operation: Entity | undefined =
    operations.find(({ parameters }) => world.rootOf(parameters[0]) === world.modelContext) ??
    operations[0];
  if (!operation) return undefined;
  const target = file.follow(operation.parameters[1]);
  if (target?.type === 'IFCGEOGRAPHICCRS') {
    context.warn('Its position is given in latitude and longitude, which are not converted.');
    return undefined;
  }
  const [east, north, height, abscissa, ordinate, scale, ...more] = operation.parameters
    .slice(2)
    .map(measureOf);
  const x = scale || 1;
  return {
    crs: textOf(target?.parameters[0]),
    mapUnit: sizeOfUnit(file.follow(target?.parameters[6]), file),
    origin: [east, north, height],
    xAxis: [abscissa, ordinate],
    // The first edition of IFC4X3 has ScaleY and ScaleZ, where later ones have a subtype.
    scales:
      operation.type === 'IFCMAPCONVERSIONSCALED'
        ? [0, 1, 2].map((axis) => x * (more[axis] || 1))
        : [x, more[0] || x, more[1] || x],
  };
}

/** IFC2X3 has no such entities, so by convention two property sets hold their attributes. */
function fromPropertySets(file: ExchangeFile): Stated | undefined {
  const sets = file.ofType('IFCPROPERTYSET');
  const [conversion, crs] = ['epset_mapconversion', 'epset_projectedcrs'].map((name) => {
    const set = sets.find(({ parameters }) => textOf(parameters[2]).toLowerCase() === name);
    const properties = file.followAll(set?.parameters[4]).map(({ parameters }) => parameters);
    return new Map(properties.map(([key, , ...rest]) => [textOf(key).toLowerCase(), rest]));
  });
  const number = (key: string): number | undefined => measureOf(conversion.get(key)?.[0]);
  const label = (value: Value[] | undefined): string => textOf(value?.flat()[0]);
  if (number('eastings') === undefined || number('northings') === undefined) return undefined;
  const unitLabel = label(crs.get('mapunit'));
  return {
    crs: label(crs.get('name') ?? conversion.get('targetcrs')),
    mapUnit:
      sizeOfUnit(file.follow(conversion.get('eastings')?.[1]), file) ??
      UNIT_LABELS.find(([pattern]) => pattern.test(unitLabel))?.[1] ??
      null,
    origin: ['eastings', 'northings', 'orthogonalheight'].map(number),
    xAxis: ['xaxisabscissa', 'xaxisordinate'].map(number),
    scales: Array<number>(3).fill(number('scale') || 1),
  };
}
