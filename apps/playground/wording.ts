export const formatCount = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

export function formatLength(length: number): string {
  const rounded = Number(length.toPrecision(4));
  return rounded !== 0 && Math.abs(rounded) < 1e-4 ? length.toExponential(1) : String(rounded);
}

export function formatTime(milliseconds: number): string {
  const short = (value: number): number => Number(value.toPrecision(2));
  if (milliseconds < 1) return `${short(1000 * milliseconds)} µs`;
  return milliseconds < 1000 ? `${short(milliseconds)} ms` : `${short(milliseconds / 1000)} s`;
}
