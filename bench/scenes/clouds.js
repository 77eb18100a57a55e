import { Random } from './random.js';

/**
 * A scan of a cell round an arm that stands at the origin, with z up: a table, two walls, and two
 * round things on the table. Each point is up to 2 mm off its surface.
 * @param {number} count
 */
export function scanOfCell(count) {
  const random = new Random(1);
  /** @param {number} reach */
  const within = (reach) => reach * (2 * random.next() - 1);
  /** @type {(x: number, y: number, radius: number) => number[]} */
  const onBall = (x, y, radius) => {
    const [height, turn] = [within(1), within(Math.PI)];
    const across = radius * Math.sqrt(1 - height * height);
    return [x + across * Math.cos(turn), y + across * Math.sin(turn), radius * (1 + height)];
  };
  const surfaces = [
    () => [within(1), within(1), -0.03],
    () => [within(1), within(1), -0.03],
    () => [0.9, within(1), 0.6 + within(0.6)],
    () => [within(1), -0.9, 0.6 + within(0.6)],
    () => (random.next() < 0.5 ? onBall(0.55, 0.3, 0.12) : onBall(-0.3, 0.55, 0.15)),
  ];
  const points = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const point = surfaces[i % surfaces.length]().map((value) => value + within(0.002));
    points.set(point, 3 * i);
  }
  return points;
}
