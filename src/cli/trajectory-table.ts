// A trajectory's file as columns of numbers, before they are matched with a robot's joints.

export interface Row {
  /** Such as "line 3". */
  place: string;
  /** NaN where a cell is not a number. */
  values: number[];
  /** As written, for messages. */
  cells: readonly unknown[];
}

export interface TrajectoryTable {
  /** Null if the file names no columns. */
  header: string[] | null;
  rows: Row[];
}

export interface Heading {
  /** With no regard to case, spaces and punctuation. */
  key: string;
  /** In lower case, or empty. */
  unit: string;
}

/** Radians, metres or seconds in each unit that a heading may give. */
export const ANGLES = unitsOf({
  'rad rads radian radians': 1,
  'deg degs degree degrees °': Math.PI / 180,
});
export const LENGTHS = unitsOf({ m: 1, cm: 0.01, mm: 0.001, in: 0.0254 });
export const TIMES = unitsOf({ 's sec secs seconds': 1, ms: 1e-3, 'us μs': 1e-6, ns: 1e-9 });

function unitsOf(sizes: Record<string, number>): ReadonlyMap<string, number> {
  return new Map(
    Object.entries(sizes).flatMap(([names, size]) => names.split(' ').map((name) => [name, size])),
  );
}

export const isUnit = (text: string): boolean =>
  [ANGLES, LENGTHS, TIMES].some((units) => units.has(text));

export const looseKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** Reads "Elbow joint (deg)", "elbow_joint_deg" and "elbow_joint.position". */
export function headingOf(text: string): Heading {
  const plain = text.normalize('NFKC').toLowerCase().trim();
  const bracketed = /^(.*)[([]([^()[\]]*)[)\]]$/s.exec(plain);
  const suffixed = /^(.+)[\s_/]([^\s_/]+)$/s.exec(plain);
  const [, name, unit] =
    bracketed ?? (suffixed && isUnit(suffixed[2]) ? suffixed : ['', plain, '']);
  return { key: looseKey(name.trim().replace(/[\s_./]pos(ition)?$/, '')), unit: unit.trim() };
}

export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
