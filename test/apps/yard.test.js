import { Quaternion, Vector3 } from 'three';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DECK } from '../../apps/playground/yard/rules/grounds.ts';
import { STEP, Yard } from '../../apps/playground/yard/rules/yard.ts';

const STILL = { x: 0, z: 0 };
/** From the character's feet to its centre. */
const WAIST = 0.8;

function openYard() {
  const yard = new Yard();
  onTestFinished(() => yard.dispose());
  return yard;
}

const bodiesOf = (yard, role) =>
  yard.props.all.filter((prop) => prop.role === role).map(({ body }) => body);
const placeOf = ({ position }) => new Vector3().copy(position);
const turnOf = ({ rotation: { x, y, z, w } }) => new Quaternion(x, y, z, w);
const standsOn = (yard) => yard.character.ground?.data;
const poses = (yard) => yard.props.all.map(({ body }) => [body.position, body.rotation]);

function run(yard, seconds, heading = STILL, afterStep = () => {}) {
  for (let i = 0; i < seconds / STEP; i++) {
    yard.step(heading);
    afterStep();
  }
}

/** Walks straight to a spot, or for five seconds. Gives what it stood on, in order. */
function walkTo(yard, x, z) {
  const grounds = [];
  for (let i = 0; i < 5 / STEP; i++) {
    const way = new Vector3(x, 0, z).sub(placeOf(yard.character.body).setY(0));
    if (way.length() < 0.03) break;
    yard.step(way.normalize());
    if (standsOn(yard) !== grounds.at(-1)) grounds.push(standsOn(yard));
  }
  return grounds;
}

function waitForPlatform(yard, x) {
  const [platform] = bodiesOf(yard, 'platform');
  for (let i = 0; i < 10 / STEP && Math.abs(platform.position.x - x) > 1e-6; i++) yard.step(STILL);
}

function boardPlatform(yard) {
  walkTo(yard, -4.4, -2.9);
  const grounds = walkTo(yard, -1.3, -2.9);
  waitForPlatform(yard, -0.08);
  return [...grounds, ...walkTo(yard, 0, -2.9)];
}

describe('the character', () => {
  it('climbs the stairs, rides the platform and steps off, never in the air', () => {
    const yard = openYard();
    const { body } = yard.character;
    expect(boardPlatform(yard)).toEqual(['floor', 'stairs', 'deck', 'deck', 'platform']);
    const boarded = body.position.x;
    waitForPlatform(yard, 2.68);
    expect(body.position.x - boarded).toBeCloseTo(2.76, 3);
    expect(walkTo(yard, 3.75, -3.1)).toEqual(['platform', 'deck']);
    expect(body.position.y).toBeCloseTo(DECK.height + WAIST, 3);
  });

  it('pushes a light crate along, but not the heavy one', () => {
    const yard = openYard();
    const [[light], [heavy]] = [bodiesOf(yard, 'crate'), bodiesOf(yard, 'heavy crate')];
    walkTo(yard, -2.7, 3.1);
    const from = placeOf(light);
    run(yard, 1, { x: 0, z: -1 });
    expect(placeOf(light).distanceTo(from)).toBeGreaterThan(0.5);

    yard.reset();
    walkTo(yard, -3.4, 1.5);
    walkTo(yard, 0.2, 1.5);
    run(yard, 2, { x: 0, z: 1 });
    expect(yard.character.pushed.has(heavy)).toBe(true);
    expect(placeOf(heavy).distanceTo(new Vector3(0.2, 0.45, 2.6))).toBeLessThan(0.005);
  });
});

describe('the ragdoll', () => {
  it('falls and sleeps, and is pushed along in one piece with its knees in their limits', () => {
    const yard = openYard();
    const parts = bodiesOf(yard, 'ragdoll');
    const [, chest, , thigh, shin] = parts;
    const along = (body, y) =>
      new Vector3(0, y, 0).applyQuaternion(turnOf(body)).add(body.position);
    const checkKnee = () => {
      expect(along(thigh, -0.22).distanceTo(along(shin, 0.22))).toBeLessThan(0.01);
      const { x, w } = turnOf(thigh).invert().multiply(turnOf(shin));
      expect(2 * Math.atan(x / w)).toBeGreaterThan(-0.05);
      expect(2 * Math.atan(x / w)).toBeLessThan(2.35);
    };
    run(yard, 6, STILL, checkKnee);
    expect(parts.every(({ sleeping }) => sleeping)).toBe(true);
    const from = placeOf(chest);
    for (let i = 0; i < 4 / STEP; i++) {
      yard.step(placeOf(chest).sub(yard.character.body.position).setY(0).normalize());
      checkKnee();
    }
    expect(placeOf(chest).distanceTo(from)).toBeGreaterThan(1);
  });
});

describe('the motor', () => {
  it.each([8, -20, 30])('turns the paddle at %i rpm, and sweeps a crate away', (rpm) => {
    const yard = openYard();
    const crate = bodiesOf(yard, 'crate')[3];
    const from = placeOf(crate);
    yard.setMotor(rpm);
    run(yard, 8);
    expect(yard.paddleRpm).toBeCloseTo(rpm, 1);
    expect(placeOf(crate).distanceTo(from)).toBeGreaterThan(0.5);
  });

  it('stalls against the character', () => {
    const yard = openYard();
    walkTo(yard, -4.4, -1.4);
    walkTo(yard, 2.1, -1.4);
    walkTo(yard, 2.1, 0.4);
    const from = placeOf(yard.character.body);
    yard.setMotor(8);
    run(yard, 3);
    expect(yard.paddleRpm).toBeCloseTo(0, 1);
    expect(placeOf(yard.character.body).distanceTo(from)).toBeLessThan(0.02);
  });
});

it('plays the same after a reset, even from the platform', () => {
  const [yard, fresh] = [openYard(), openYard()];
  yard.setMotor(8);
  fresh.setMotor(8);
  boardPlatform(yard);
  run(yard, 2);
  yard.reset();
  for (const each of [yard, fresh]) run(each, 4, { x: 1, z: 0 });
  expect(poses(yard)).toEqual(poses(fresh));
});
