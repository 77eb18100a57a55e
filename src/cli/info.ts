import type { ModelLimits } from '../io/index.js';
import { solidMeshes } from './check-parts.js';
import type { PartDefects } from './info-defects.js';
import { Inputs, type ModelFile } from './inputs.js';
import { partLabels } from './labels.js';
import { measure, type Measures } from './measure.js';
import { omissionsOf } from './omissions.js';
import { JSON_VERSION, partJson, type PartJson, totalTriangles } from './part-json.js';
import { tell, widthOf, writeLines } from './terminal.js';
import { unitName, withUnit } from './units.js';
import { coordinates, grouped, rounded } from './wording.js';

export interface InfoOptions extends ModelLimits {
  json?: boolean;
}

/** The text shows the box to this fraction of its diagonal, about what float32 holds. */
const SHOWN_RESOLUTION = 1e-5;

export async function info(file: string, options: InfoOptions): Promise<void> {
  const model = await new Inputs([file], options).load(file);
  await tell('warning', model.warnings);
  const solid = await solidMeshes(model.parts);
  const parts = model.parts.map((part) => partJson(part, solid.has(part.mesh)));
  const measures = measure(model.parts);
  const { listDefects } = await import('./info-defects.js');
  const format = options.json ? infoJson : infoText;
  writeLines(process.stdout, await format(model, measures, parts, listDefects(model.parts)));
}

function infoJson(
  model: ModelFile,
  measures: Measures,
  parts: PartJson[],
  defects: PartDefects[],
): string[] {
  const { format, metersPerUnit, up, warnings } = model;
  const triangles = totalTriangles(model.parts);
  const frame = { unit: unitName(metersPerUnit), metersPerUnit, up };
  const contents = { triangles, ...measures, parts, defects, omitted: omissionsOf([model]) };
  return [JSON.stringify({ version: JSON_VERSION, format, ...frame, ...contents, warnings })];
}

async function infoText(
  model: ModelFile,
  { min, max, area }: Measures,
  parts: PartJson[],
  defects: PartDefects[],
): Promise<string[]> {
  const { defectsText, defectTotals } = await import('./info-defects.js');
  const { partsText, tallies } = await import('./info-parts.js');
  const { omissionsText } = await import('./omissions-text.js');
  const { wrap } = await import('./wrap.js');
  const width = widthOf(process.stdout);
  const unit = unitName(model.metersPerUnit);
  const size = max.map((high, axis) => high - min[axis]);
  const shown = (point: number[], between: string): string =>
    coordinates(point, SHOWN_RESOLUTION * Math.hypot(...size)).join(between);
  const facts = [
    `Format     ${model.format === 'gltf' ? 'glTF' : model.format.toUpperCase()}`,
    `Unit       ${unit ?? 'not declared'}`,
    `Up axis    ${model.up ?? 'not declared'}`,
    `Parts      ${grouped(parts.length)}`,
    ...tallies(parts),
    `Triangles  ${grouped(totalTriangles(model.parts))}`,
    [`Box        (${shown(min, ', ')})`, `to (${shown(max, ', ')})`],
    `Size       ${withUnit(shown(size, ' × '), unit)}`,
    `Area       ${withUnit(rounded(area, 6), unit && `${unit}²`)}`,
    defectTotals(defects),
  ];
  const labels = partLabels(model.parts);
  return [
    ...partsText(parts, labels, width),
    '',
    ...defectsText(defects, labels, width),
    ...omissionsText(omissionsOf([model]), width),
    ...facts.flatMap((fact) => wrap(fact, width)),
  ];
}
