import type { RobotJoint } from 'solidhit/robot';
import { MathUtils } from 'three';
import { byId, element, setText } from '../../../shared/dom.js';
import { rangeOf } from '../rules/survey.js';
import type { Workcell } from '../rules/workcell.js';
import type { Display, Store } from '../store.js';

const DEGREES = { factor: MathUtils.RAD2DEG, sign: '°' };
const MILLIMETRES = { factor: 1000, sign: ' mm' };

function createSlider(
  joint: RobotJoint,
  onInput: (value: number) => void,
): { row: HTMLElement; show(value: number): void } {
  const { factor, sign } = joint.type === 'prismatic' ? MILLIMETRES : DEGREES;
  const [lower, upper] = rangeOf(joint);
  const input = Object.assign(element('input', ''), {
    type: 'range',
    step: 'any',
    min: String(lower * factor),
    max: String(upper * factor),
    ariaLabel: joint.name,
  });
  input.addEventListener('input', () =>
    onInput(MathUtils.clamp(input.valueAsNumber / factor, lower, upper)),
  );
  const name = Object.assign(element('span', '', joint.name), { title: joint.name });
  const amount = element('span', 'amount');
  return {
    row: element('label', 'joint', name, amount, input),
    show(value) {
      input.valueAsNumber = value * factor;
      input.ariaValueText = (Math.round(10 * value * factor) / 10).toFixed(1) + sign;
      setText(amount, input.ariaValueText);
    },
  };
}

/** A slider for each joint, and a button for each of the SRDF's named states. */
export class JointPanel implements Display {
  private sliders: ReturnType<typeof createSlider>[] = [];

  constructor(private readonly store: Store) {}

  setWorkcell({ robot }: Workcell): void {
    this.sliders = robot.joints.map((joint, i) =>
      createSlider(joint, (value) => this.store.change((cell) => (cell.q = cell.q.with(i, value)))),
    );
    byId('joints').replaceChildren(...this.sliders.map(({ row }) => row));
    const buttons = [...robot.states].map(([name, q]) => {
      const button = element('button', '', name);
      button.addEventListener('click', () => this.store.change((cell) => (cell.q = q)));
      return button;
    });
    byId('states').replaceChildren(...buttons);
  }

  show({ q }: Workcell): void {
    this.sliders.forEach((slider, i) => slider.show(q[i]));
  }
}
