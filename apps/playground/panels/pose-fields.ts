import { MathUtils } from 'three';
import { element } from '../../shared/dom.js';
import type { Body } from '../body.js';
import { KEY_DEGREES, stepFor } from '../view/handling.js';

/** Keeps every pose far from where float32 drawing would overflow. */
const LARGEST = 1e12;

/** Hides the rounding that steps and turns leave behind. */
const tidy = (value: number, decimals: number): string =>
  String(Number(value.toFixed(MathUtils.clamp(decimals, 0, 20))) + 0);

/** Number fields that show a body's pose, and set it as they are typed in. */
export function poseFields(body: Body): HTMLElement {
  const { position, rotation } = body.object;
  let typedIn: HTMLInputElement | null = null;

  function field(
    name: string,
    { step, least = -LARGEST }: { step: () => number; least?: number },
    read: () => string,
    write: (value: number) => void,
  ): HTMLInputElement {
    const input = element('input', '');
    Object.assign(input, { type: 'number', step: 'any', ariaLabel: `${body.label} ${name}` });
    const show = (): void => {
      if (input === typedIn) return;
      input.value = read();
      input.ariaInvalid = 'false';
    };
    const take = (): void => {
      const value = input.valueAsNumber;
      const valid = value >= least && value <= LARGEST;
      input.ariaInvalid = String(!valid);
      if (!valid) return;
      write(value);
      typedIn = input;
      body.moved();
      typedIn = null;
    };
    input.addEventListener('input', take);
    input.addEventListener('blur', show);
    // A step attribute would also round the value to a multiple of itself.
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      const next = input.valueAsNumber + (event.key === 'ArrowUp' ? 1 : -1) * step();
      input.value = tidy(next, 12);
      take();
    });
    body.on('pose', show);
    return input;
  }

  const axes = ['x', 'y', 'z'] as const;
  const decimals = (): number => 3 - Math.floor(Math.log10(body.radius || 1));
  const positions = axes.map((axis) =>
    field(
      `position ${axis}`,
      { step: () => stepFor(body.radius || 1) },
      () => tidy(position[axis], decimals()),
      (value) => (position[axis] = value),
    ),
  );
  const turns = axes.map((axis) =>
    field(
      `turn ${axis}`,
      { step: () => KEY_DEGREES },
      () => tidy(MathUtils.radToDeg(rotation[axis]), 1),
      (value) => (rotation[axis] = MathUtils.degToRad(value)),
    ),
  );
  const size = field(
    'scale',
    { step: () => stepFor(body.scale), least: 1 / LARGEST },
    () => String(body.scale),
    (value) => (body.scale = value),
  );
  const positionTitle = new Text('Position');
  body.on('pose', () => (positionTitle.data = `Position ${body.conventions.unit?.name ?? ''}`));
  const row = (title: string | Text, inputs: HTMLElement[]): HTMLElement[] => [
    element('span', '', title),
    ...inputs,
  ];
  return element(
    'div',
    'pose',
    ...row(
      '',
      axes.map((axis) => element('small', '', axis)),
    ),
    ...row(positionTitle, positions),
    ...row('Turn °', turns),
    ...row('Scale', [size]),
  );
}
