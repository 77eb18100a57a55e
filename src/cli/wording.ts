/** A sentence names this many things, and counts the rest. */
const MOST_NAMED = 8;
/** A double holds no more digits than this. */
const MOST_DIGITS = 15;

export const grouped = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** The pieces of a list, between which a line may break. The last has `ending` added. */
export function listItems(names: readonly string[], ending = ''): string[] {
  const more = names.length - MOST_NAMED;
  const items = names
    .slice(0, MOST_NAMED)
    .map((name, i, named) => (i < named.length - 1 ? `${name},` : name));
  if (more > 0) items.push(`and ${grouped(more)} more`);
  return items.map((item, i) => (i < items.length - 1 ? item : item + ending));
}

export const listed = (names: readonly string[]): string => listItems(names).join(' ');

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

export const ignoredNote = (rules: readonly (string | string[])[]): string =>
  `Ignored: ${listed(rules.map((rule) => `"${[rule].flat().join(' vs ')}"`))}.`;
