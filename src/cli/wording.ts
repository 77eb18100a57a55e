/** A sentence names this many things, and counts the rest. */
const MOST_NAMED = 8;
/** A double holds no more digits than this. */
const MOST_DIGITS = 15;

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

export function listed(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(', ') + (more > 0 ? ` and ${grouped(more)} more` : '');
}

/** The value to some significant digits, but with all those before the point. */
export function rounded(value: number, digits: number): string {
  const whole = Math.floor(Math.log10(Math.abs(value))) + 1;
  return String(Number(value.toPrecision(Math.min(Math.max(digits, whole), MOST_DIGITS))));
}

/** Coordinates without the digits that are finer than `resolution`. */
export function coordinates(point: readonly number[], resolution: number): string[] {
  const decimals = Math.max(0, Math.ceil(-Math.log10(resolution)));
  return point.map((value) =>
    decimals > MOST_DIGITS ? rounded(value, 6) : String(Number(value.toFixed(decimals))),
  );
}
