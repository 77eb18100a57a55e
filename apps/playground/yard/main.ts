import { Vector3 } from 'three';
import { byId, setText } from '../../shared/dom.js';
import { offerThemes } from '../../shared/theme.js';
import { createStage } from '../view/stage.js';
import { roleOf } from './rules/props.js';
import { STEP, Yard } from './rules/yard.js';
import { Steering } from './view/steering.js';
import { YardView } from './view/yard-view.js';

/** After a longer stall the yard slows down, rather than jump ahead. */
const LONGEST_FRAME = 0.25;
/** Square on, so that the arrows walk along the stairs and the platform's track. */
const VIEWPOINT = new Vector3(0, 0.75, 1);

const yard = new Yard();
const view = new YardView(yard);
const stage = createStage([view], { viewpoint: VIEWPOINT, aspect: 1.4, grid: false });
const steering = new Steering(byId('stick'));
const motor = byId<HTMLInputElement>('motor');
/** How far the yard has run ahead of the clock, in seconds. */
let lead = 0;
let lastFrame: number | undefined;

const write = (id: string, text: string): void => setText(byId(id), text);

function setMotor(): void {
  yard.setMotor(motor.valueAsNumber);
  write('motor-speed', `${motor.value} rpm`);
}

function showAnswers(): void {
  const { ground, pushed } = yard.character;
  write('ground', ground ? roleOf(ground) : 'nothing');
  write('pushed', [...new Set([...pushed].map(roleOf))].join(', ') || 'nothing');
  write('paddle', `${Math.round(yard.paddleRpm)} rpm`);
}

function frame(now: number): void {
  lead -= Math.min((now - (lastFrame ?? now)) / 1000, LONGEST_FRAME);
  lastFrame = now;
  for (; lead < 0; lead += STEP) {
    const heading = steering.heading(stage?.orbit.getAzimuthalAngle() ?? 0);
    yard.step(heading);
    view.record(heading);
  }
  view.blend(1 - lead / STEP);
  showAnswers();
  stage?.invalidate();
  requestAnimationFrame(frame);
}

motor.addEventListener('input', setMotor);
// After a drag of the slider, the arrows walk again.
motor.addEventListener('pointerup', () => motor.blur());
byId('reset').addEventListener('click', () => {
  yard.reset();
  view.jump();
});
offerThemes(() => view.restyle());
setMotor();
requestAnimationFrame(frame);
