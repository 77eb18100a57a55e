import { worldTriangles } from '../read.js';

export const volumeOf = (part) =>
  worldTriangles(part).reduce(
    (sum, [a, b, c]) =>
      [0, 1, 2].reduce((total, i) => {
        const [j, k] = [(i + 1) % 3, (i + 2) % 3];
        return total + (a[i] * (b[j] * c[k] - b[k] * c[j])) / 6;
      }, sum),
    0,
  );

/** Whether each side is run along as often in one direction as in the other. */
export function isWatertight({ indices }) {
  const balance = new Map();
  for (let i = 0; i < indices.length; i++) {
    const [a, b] = [indices[i], indices[i % 3 === 2 ? i - 2 : i + 1]];
    const key = `${Math.min(a, b)} ${Math.max(a, b)}`;
    balance.set(key, (balance.get(key) ?? 0) + Math.sign(b - a));
  }
  return [...balance.values()].every((sum) => sum === 0);
}
