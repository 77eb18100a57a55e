// Barriers that span the whole lane: keyholes, doorways with their leaves, and rotors.
import { Vector2, Vector3 } from 'three';
import { aroundAxis, circle, Model, type Paint } from './model.js';
import { FIN_HEIGHT, HALF_SPAN } from './ship.js';

/** Wide enough that a ship at the edge of the lane cannot pass outside. */
export const BARRIER_RADIUS = 9.4;
export const DOORWAY = { halfWidth: 5, halfHeight: 4 };

/** With a wing's chord, more than the ship flies in a step, so nothing is skipped. */
const DEPTH = 0.6;
const ORIGIN = new Vector2();

const polygon = (corners: number[][]): Vector2[] => corners.map(([x, y]) => new Vector2(x, y));

/** A sixth of a hoop, from a clamp to the next. Each station: its share of the way, and its girth. */
// prettier-ignore
const HOOP_STATIONS = [[0, 0.8], [0.07, 0.8], [0.14, 0.8], [0.16, 0.42], [0.22, 0.42], [0.34, 0.42],
  [0.46, 0.42], [0.57, 0.42], [0.68, 0.42], [0.8, 0.42], [0.92, 0.42], [0.98, 0.42]];

function addHoop(model: Model): Model {
  const sections = [0, 1, 2, 3, 4, 5].flatMap((sixth) =>
    HOOP_STATIONS.map(([share, girth]) =>
      circle(girth, 6).map(({ x, y }) =>
        aroundAxis(((sixth + share - 0.07) * Math.PI) / 3, BARRIER_RADIUS + 0.2 + x, y),
      ),
    ),
  );
  const paint = (section: number, side: number): Paint => {
    const station = section % HOOP_STATIONS.length;
    if (station < 2) return 'shell';
    return side === 1 && station > 3 && station < 10 ? 'neon' : 'metal';
  };
  return model.loft(sections, paint, true);
}

function barrier(hole: Vector2[]): Model {
  return addHoop(new Model().plate(circle(BARRIER_RADIUS, 24), [hole], DEPTH, 'glass', 'neon'));
}

/** Slots for the wings and the fin, `slack` to either side, around a point `offset` along x. */
export function keyhole(form: 'cross' | 'tee', slack: number, offset: number): Model {
  const [wing, fin] = [HALF_SPAN + slack, FIN_HEIGHT + slack];
  const arms = form === 'cross' ? [wing, wing, wing, wing] : [wing, fin, wing];
  const bevel = 0.35;
  const outline = arms.flatMap((length, quarter) =>
    polygon([
      ...(quarter === 0 && form === 'tee' ? [] : [[slack, -slack]]),
      [length - bevel, -slack],
      [length, bevel - slack],
      [length, slack - bevel],
      [length - bevel, slack],
    ]).map((corner) => corner.rotateAround(ORIGIN, (quarter * Math.PI) / 2)),
  );
  return barrier(outline.map((corner) => corner.setX(corner.x + offset)));
}

/** The part of a hinge that shows. */
function addKnuckle(model: Model, x: number, y: number): void {
  const sections = [-0.9, -0.6, 0.6, 0.9].map((along, i) =>
    circle(i % 3 === 0 ? 0.4 : 0.55, 8).map(
      (corner) => new Vector3(x + corner.x, y + along, corner.y),
    ),
  );
  model.loft(sections, (section) => (section === 1 ? 'shell' : 'trim'));
}

export function doorway(): Model {
  const { halfWidth: x, halfHeight: y } = DOORWAY;
  const model = barrier(
    polygon([
      [x, y],
      [-x, y],
      [-x, -y],
      [x, -y],
    ]),
  );
  for (const side of [-x, x]) for (const height of [-2.4, 2.4]) addKnuckle(model, side, height);
  return model;
}

/** Hinged on its y axis, and reaching along x. Turned over, it meshes its teeth with its twin's. */
export function leaf(): Model {
  const [x, y] = [DOORWAY.halfWidth - 0.1, DOORWAY.halfHeight - 0.15];
  const teeth = [0, 1, 2, 3, 4, 5].map((i) => [x + (i % 2 ? 0.6 : -0.6), y * (0.4 * i - 1)]);
  const chevron = (at: number): Vector2[] =>
    polygon([
      [at + 0.9, -2.2],
      [at + 1.4, -2.2],
      [at + 0.5, 0],
      [at + 1.4, 2.2],
      [at + 0.9, 2.2],
      [at, 0],
    ]);
  const outline = polygon([[0.15, y], [0.15, -y], ...teeth]);
  const model = new Model().plate(outline, [chevron(0.8), chevron(2.1)], DEPTH, 'door', 'trim');
  model.rims.push({ outline, z: DEPTH / 2 });
  return model;
}

export const hoop = (): Model => addHoop(new Model());

export function rotor(blades: number): Model {
  const reach = BARRIER_RADIUS - 0.8;
  const outline = Array.from({ length: blades }, (_, blade) =>
    polygon([
      [1, -0.45],
      [reach - 1.6, -1.1],
      [reach, -0.3],
      [reach - 0.3, 0.7],
      [1, 0.45],
    ]).map((corner) => corner.rotateAround(ORIGIN, (2 * Math.PI * blade) / blades)),
  ).flat();
  const model = new Model().plate(outline, [], DEPTH, 'metal', 'neon');
  model.rims.push({ outline, z: DEPTH / 2 });
  return model;
}
