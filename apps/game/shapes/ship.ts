// The ship points down -z. From behind it is an upturned T, so most of its convex hull is empty.
import { Vector2, Vector3 } from 'three';
import { circle, Model, type Paint } from './model.js';

export const HALF_SPAN = 2.5;
export const FIN_HEIGHT = 2;
export const TAIL = 1.5;
export const NOSE = -2.3;

/** The ship as seen from behind. */
export const SILHOUETTE = [
  [0, -0.36],
  [0.45, -0.16],
  [HALF_SPAN, -0.05],
  [HALF_SPAN, 0.05],
  [0.45, 0.16],
  [0.13, 0.45],
  [0.04, FIN_HEIGHT],
].reduce<Vector2[]>(
  (loop, [x, y]) => [new Vector2(-x, y), ...loop, ...(x > 0 ? [new Vector2(x, y)] : [])],
  [],
);

/** Each station: z, half-width, half-height, and the height of its middle. */
function addPod(model: Model, x: number, stations: number[][], paints: Paint[]): void {
  const sections = stations.map(([z, width, height, y]) =>
    circle(1, 8).map((corner) => new Vector3(x + width * corner.x, y + height * corner.y, z)),
  );
  model.loft(sections, (section) => paints[section]);
}

/** A blade that leaves the body at `angle`. Each station: span, front z, rear z, half-thickness. */
function addBlade(model: Model, angle: number, stations: number[][]): void {
  const sections = stations.map(([span, front, rear, thickness]) =>
    [
      new Vector3(span, 0, front),
      new Vector3(span, thickness, 0.35 * front + 0.65 * rear),
      new Vector3(span, 0, rear),
      new Vector3(span, -thickness, 0.35 * front + 0.65 * rear),
    ].map((corner) => corner.applyAxisAngle(new Vector3(0, 0, 1), angle)),
  );
  const paints: Paint[] = ['shell', 'trim', 'shell', 'neon'];
  model.loft(sections, (section) => paints[section]);
}

export function shipModel(): Model {
  const model = new Model();
  // prettier-ignore
  {
    addPod(model, 0, [[NOSE, 0.03, 0.03, -0.05], [-1.6, 0.22, 0.16, -0.03], [-0.5, 0.42, 0.33, 0],
      [0.8, 0.46, 0.36, 0], [1.25, 0.36, 0.3, 0], [TAIL, 0.26, 0.22, 0]], ['trim', 'shell', 'shell', 'shell', 'metal']);
    addPod(model, 0, [[-1.45, 0.04, 0.03, 0.15], [-0.8, 0.22, 0.2, 0.25], [-0.2, 0.2, 0.2, 0.28],
      [0.3, 0.05, 0.05, 0.3]], ['canopy', 'canopy', 'canopy']);
    for (const side of [-1, 1]) {
      addPod(model, 0.72 * side, [[-1.1, 0.04, 0.04, 0], [-0.2, 0.16, 0.15, 0], [0.9, 0.19, 0.17, 0],
        [1.3, 0.15, 0.14, 0]], ['metal', 'trim', 'metal']);
      addBlade(model, side > 0 ? 0 : Math.PI, [[0.3, -1, 1.05, 0.16], [1.6, -0.05, 1.05, 0.1],
        [1.95, 0.15, 1.2, 0.08], [2.36, 0.45, 1.4, 0.06], [HALF_SPAN, 0.6, TAIL, 0.05]]);
    }
    addBlade(model, Math.PI / 2, [[0.2, -0.1, 1.15, 0.13], [1.15, 0.4, 1.25, 0.09],
      [1.5, 0.55, 1.35, 0.07], [1.86, 0.75, 1.45, 0.05], [FIN_HEIGHT, 0.85, TAIL, 0.04]]);
  }
  return model;
}
