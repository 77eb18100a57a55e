import { element, setText } from '../../shared/dom.js';
import type { Body } from '../body.js';
import type { FileFacts, Model } from '../model.js';
import { namedUnit, UNITS } from '../units.js';
import { formatNumber, unitLabel } from '../wording.js';

function optionsFor({ declaredMetersPerUnit: declared }: FileFacts): HTMLOptionElement[] {
  const own = declared ? namedUnit(declared) : undefined;
  const first = declared
    ? new Option(`${own?.name ?? `${formatNumber(declared)} m`} (as read)`, String(declared))
    : new Option('No unit', '');
  const others = UNITS.filter((unit) => unit !== own);
  return [first, ...others.map(({ name, metres }) => new Option(name, String(metres)))];
}

function describe(file: FileFacts, { up, conventions, conversion }: Body): string {
  const { unit } = conventions;
  const size = file.size.map((side) => formatNumber(side * conversion)).join(' × ');
  const taken = unit && !file.metersPerUnit ? 'Taken as ' : '';
  return `${taken}${size} ${unitLabel(unit)}${up === 'z' ? ', turned from z up' : ''}`;
}

/** Shows a file's true size, and lets its unit be set where it declares none or a wrong one. */
export function unitFields(body: Body, onModel: (model: Model) => void): HTMLElement {
  const size = element('p', 'size');
  const list = Object.assign(element('select', 'unit'), { ariaLabel: `${body.label} unit` });
  const root = Object.assign(element('div', 'controls', size, list), { hidden: true });
  list.addEventListener('change', () => {
    const { model } = body;
    const metersPerUnit = Number(list.value) || null;
    if (model?.file) onModel({ ...model, file: { ...model.file, metersPerUnit } });
  });
  body.on('model', () => {
    const file = body.model?.file;
    root.hidden = !file;
    if (!file) return;
    list.replaceChildren(...optionsFor(file));
    list.value = String(file.metersPerUnit ?? '');
  });
  body.on('pose', () => body.model?.file && setText(size, describe(body.model.file, body)));
  return root;
}
