// A motor and pump on a steel skid, in millimetres with z up. Its faults are marked below.
import { block, extrude, pairs, pipe, polar, samples, sheet, turn } from './meshes.js';

/** @import { Mesh, Point } from './meshes.js' */

const DECK = 120;
/** The drive line's y and z, the riser's x and y, and the valve stem's z and x. */
const SHAFT = [0, 320];
const RISER = [1080, 130];
const STEM = [650, 1080];

/** @type {(y: number) => Mesh} */
function rail(y) {
  const half = pairs(40, 0, 40, 12, 5, 12, 5, 88, 40, 88, 40, 100);
  const section = [...half, ...half.map(([u, v]) => [-u, 100 - v])];
  const placed = section.map(([u, v]) => [y + u, v]);
  return extrude('x', [0, 1600], placed);
}

/** @type {(x: number, y: number) => Mesh} */
const anchorBolt = (x, y) =>
  turn('z', [x, y], [DECK, 24, DECK + 16, 24, DECK + 16, 11, DECK + 34, 11], 6);

/** @type {(x: number, y: number, top: number) => Mesh} */
const post = (x, y, top) => block([x - 25, x + 25], [y - 25, y + 25], [DECK, top]);

/** @type {(i: number) => number} */
const finRadius = (i) => (i % 4 === 1 || i % 4 === 2 ? 150 : 128);

/** Cooling fins on both sides, between a flat top and a foot. */
const MOTOR_SIDE = [
  ...pairs(120, 170, 120, 186, 80, 200),
  ...samples(28, (t, i) => polar(SHAFT, finRadius(i), -45 + 105 * t)),
  [55, 460],
];
const MOTOR = [...MOTOR_SIDE, ...MOTOR_SIDE.map(([y, z]) => [-y, z]).reverse()];

/** A spiral that widens towards its outlet, on a foot. */
const VOLUTE = [
  ...samples(21, (t) => polar(SHAFT, 150 + 22 * t, 62 + 178 * t)),
  ...pairs(-120, DECK, 120, DECK),
  ...samples(9, (t) => polar(SHAFT, 180 + 10 * t, 305 + 55 * t)),
  ...pairs(190, 540, 70, 540),
];

const IMPELLER = samples(24, (_, i) => polar(SHAFT, [50, 115, 115, 60][i % 4], 15 * i));
const GUARD = [[63, DECK], ...samples(17, (t) => polar(SHAFT, 63, 180 * t)), [-63, DECK]];
const TRAY = pairs(
  ...[1025, 620, 1085, 620, 1085, 628, 1033, 628],
  ...[1033, 772, 1085, 772, 1085, 780, 1025, 780],
);

/** @type {(...numbers: number[]) => Point[]} */
const path = (...numbers) => samples(numbers.length / 3, (_, i) => numbers.slice(3 * i, 3 * i + 3));

/** @type {[name: string, mesh: Mesh][]} */
export const PARTS = [
  ['Front rail', rail(-250)],
  ['Rear rail', rail(250)],
  ['Cross member', block([20, 100], [-210, 210], [0, 100])],
  ['Cross member', block([1500, 1580], [-210, 210], [0, 100])],
  ['Deck plate', block([0, 1600], [-290, 290], [100, DECK])],
  ['Anchor bolt', anchorBolt(50, -250)],
  ['Anchor bolt', anchorBolt(50, 250)],
  ['Anchor bolt', anchorBolt(1550, 250)],
  ['Anchor bolt', anchorBolt(1550, -250)],
  // Fault: pasted twice.
  ['Anchor bolt', anchorBolt(1550, -250)],

  ['Motor pedestal', block([190, 530], [-140, 140], [DECK, 170])],
  ['Motor', extrude('x', [170, 550], MOTOR)],
  ['Fan cover', turn('x', SHAFT, [70, 95, 80, 120, 105, 135, 170, 135])],
  ['End shield', turn('x', SHAFT, [550, 126, 570, 126, 590, 60])],
  ['Terminal box', block([290, 430], [-55, 55], [460, 540])],
  // Fault: the motor has no pocket for it.
  ['Winding sensor', turn('x', [-60, 380], [420, 14, 500, 14, 500, 6, 520, 6])],
  ['Motor shaft', turn('x', SHAFT, [590, 22, 680, 22])],
  ['Coupling', turn('x', SHAFT, [680, 40, 700, 40, 700, 55, 740, 55, 740, 40, 760, 40])],
  // Fault: 8 mm from the coupling. It is also a sheet with no thickness, so it has no inside.
  ['Coupling guard', sheet('x', [660, 780], GUARD)],
  ['Pump shaft', turn('x', SHAFT, [760, 22, 840, 22])],
  ['Bearing housing', turn('x', SHAFT, [840, 50, 850, 65, 960, 65, 1000, 120, 1020, 120])],
  ['Bearing support', block([870, 930], [-45, 45], [DECK, 255])],
  // Fault: the casing was modelled without its cavity.
  ['Impeller', extrude('x', [1055, 1105], IMPELLER)],
  ['Pump casing', extrude('x', [1020, 1140], VOLUTE)],

  ['Suction nozzle', turn('x', SHAFT, [1140, 115, 1175, 60, 1220, 60, 1220, 100, 1240, 100])],
  ['Suction flange', turn('x', SHAFT, [1240, 100, 1260, 100, 1260, 68, 1280, 60])],
  ['Suction pipe', pipe(60, 130, path(1280, 0, 320, 1480, 0, 320, 1480, 480, 320))],
  // Fault: 15 mm too tall.
  ['Suction support', block([1430, 1530], [170, 220], [DECK, 275])],
  ['Discharge flange', turn('z', RISER, [540, 85, 560, 85])],
  [
    'Gate valve',
    turn('z', RISER, [
      ...[560, 85, 578, 85, 578, 48, 600, 48, 625, 70],
      ...[675, 70, 700, 48, 722, 48, 722, 85, 740, 85],
    ]),
  ],
  ['Handwheel', turn('y', STEM, [-50, 62, -44, 72, -34, 72, -28, 62, -28, 10, 40, 10, 60, 24])],
  ['Discharge pipe', pipe(45, 120, path(...RISER, 740, ...RISER, 1000, -60, 130, 1000))],
  ['Pipe post', post(180, 250, 915)],
  ['Pipe bracket', block([155, 205], [60, 275], [915, 955])],

  ['Tray post', post(700, -250, 1025)],
  ['Tray post', post(700, 250, 1025)],
  // Fault: the discharge pipe runs through its floor.
  ['Cable tray', extrude('y', [-340, 480], TRAY)],
  ['Motor cable', pipe(12, 70, path(360, 0, 540, 360, 0, 800, 700, 0, 800, 700, 0, 1025))],
];
