// Where each kind of entity in IGES 5.3 keeps its pointers, and how many parameters it has.

export const TYPE = {
  arc: 100,
  compositeCurve: 102,
  conic: 104,
  copiousData: 106,
  plane: 108,
  line: 110,
  splineCurve: 112,
  splineSurface: 114,
  point: 116,
  ruledSurface: 118,
  revolution: 120,
  tabulatedCylinder: 122,
  direction: 123,
  matrix: 124,
  bSplineCurve: 126,
  bSplineSurface: 128,
  offsetCurve: 130,
  offsetSurface: 140,
  boundary: 141,
  curveOnSurface: 142,
  boundedSurface: 143,
  trimmedSurface: 144,
  solidAssembly: 184,
  solid: 186,
  planeSurface: 190,
  cylinder: 192,
  cone: 194,
  sphere: 196,
  torus: 198,
  subfigure: 308,
  associativity: 402,
  property: 406,
  subfigureInstance: 408,
  solidInstance: 430,
  vertexList: 502,
  edgeList: 504,
  loop: 508,
  face: 510,
  shell: 514,
} as const;

/** The forms of an associativity that are plain groups. */
export const GROUP_FORMS = [1, 7, 14, 15];
/** The form of an associativity that is a bounded plane with holes. */
export const SINGLE_PARENT = 9;
/** The form of a property that is a name. */
export const NAME_FORM = 15;

interface Layout {
  /** NaN if a count is damaged. */
  length: number;
  pointers: number[];
}
type Rule = (parameters: number[]) => Layout;

const DAMAGED: Layout = { length: NaN, pointers: [] };

const isCount = (value: number, { length }: number[]): boolean =>
  Number.isInteger(value) && value >= 0 && value <= length;

const fixed =
  (length: number, ...pointers: number[]): Rule =>
  () => ({ length, pointers });

/** Numbers alone, whose amount follows from the counts at `places`. */
const numbers =
  (places: number[], length: (...counts: number[]) => number): Rule =>
  (p) => {
    const counts = places.map((place) => p[place]);
    return counts.every((n) => isCount(n, p))
      ? { length: length(...counts), pointers: [] }
      : DAMAGED;
  };

/**
 * `head` parameters, and then as many records as the one at `countAt` says. A record has a letter
 * for each field, where `p` is a pointer. With `inner`, its last field counts records of that kind.
 */
const records =
  (head: number, inHead: number[], countAt: number, record: string, inner?: string): Rule =>
  (p) => {
    const pointers = [...inHead];
    let length = head;
    const read = (count: number, fields: string, nested?: string): boolean => {
      if (!isCount(count, p)) return false;
      for (let i = 0; i < count; i++) {
        for (const field of fields) if (++length && field === 'p') pointers.push(length);
        if (nested && !read(p[length], nested)) return false;
      }
      return true;
    };
    return read(p[countAt] ?? 0, record, inner) ? { length, pointers } : DAMAGED;
  };

const RULES: Record<number, Rule | undefined> = {
  [TYPE.arc]: fixed(7),
  [TYPE.compositeCurve]: records(1, [], 1, 'p'),
  [TYPE.conic]: fixed(11),
  [TYPE.copiousData]: numbers([1, 2], (kind, n) =>
    kind === 1 ? 3 + 2 * n : 2 + 3 * (kind - 1) * n,
  ),
  [TYPE.plane]: fixed(9, 5),
  [TYPE.line]: fixed(6),
  [TYPE.splineCurve]: (p) => {
    // The terminal point's derivatives are often left off.
    const { length } = numbers([4], (n) => 5 + 13 * n)(p);
    return { length: length < p.length ? Math.min(length + 12, p.length) : NaN, pointers: [] };
  },
  [TYPE.splineSurface]: (p) => {
    // So is the padding after the last patch.
    const { length } = numbers([3, 4], (m, n) => 6 + m + n + 48 * (m * (n + 1) - 1))(p);
    return { length: length < p.length ? p.length - 1 : NaN, pointers: [] };
  },
  [TYPE.point]: fixed(3),
  [TYPE.ruledSurface]: fixed(4, 1, 2),
  [TYPE.revolution]: fixed(4, 1, 2),
  [TYPE.tabulatedCylinder]: fixed(4, 1),
  [TYPE.direction]: fixed(3),
  [TYPE.matrix]: fixed(12),
  [TYPE.bSplineCurve]: numbers([1, 2], (k, m) => 17 + 5 * k + m),
  [TYPE.bSplineSurface]: numbers(
    [1, 2, 3, 4],
    (k, l, m, n) => 17 + k + l + m + n + 4 * (k + 1) * (l + 1),
  ),
  [TYPE.offsetCurve]: fixed(14, 1, 3),
  [TYPE.offsetSurface]: fixed(5, 5),
  [TYPE.boundary]: records(4, [3], 4, 'p--', 'p'),
  [TYPE.curveOnSurface]: fixed(5, 2, 3, 4),
  [TYPE.boundedSurface]: records(3, [2], 3, 'p'),
  [TYPE.trimmedSurface]: records(4, [1, 4], 3, 'p'),
  // Its items, and then a matrix for each.
  [TYPE.solidAssembly]: records(1, [], 1, 'pp'),
  [TYPE.solid]: records(3, [1], 3, 'p-'),
  [TYPE.subfigure]: records(3, [], 3, 'p'),
  [TYPE.subfigureInstance]: fixed(5, 1),
  [TYPE.solidInstance]: fixed(1, 1),
  [TYPE.vertexList]: numbers([1], (n) => 1 + 3 * n),
  [TYPE.edgeList]: records(1, [], 1, 'pp-p-'),
  [TYPE.loop]: records(1, [], 1, '-p---', '-p'),
  [TYPE.face]: records(3, [1], 2, 'p'),
  [TYPE.shell]: records(1, [], 1, 'p-'),
};

/** Form 0 of each, and form 1, which adds the directions that its parameters start from. */
const ANALYTIC: Record<number, [Rule, Rule] | undefined> = {
  [TYPE.planeSurface]: [fixed(2, 1, 2), fixed(3, 1, 2, 3)],
  [TYPE.cylinder]: [fixed(3, 1, 2), fixed(4, 1, 2, 4)],
  [TYPE.cone]: [fixed(4, 1, 2), fixed(5, 1, 2, 5)],
  [TYPE.sphere]: [fixed(2, 1), fixed(4, 1, 3, 4)],
  [TYPE.torus]: [fixed(4, 1, 2), fixed(5, 1, 2, 5)],
};

/** Undefined for a kind that has no part in a shape. */
export function layoutOf(type: number, form: number): Rule | undefined {
  if (type === TYPE.property) return form === NAME_FORM ? fixed(2) : undefined;
  if (type !== TYPE.associativity) return RULES[type] ?? ANALYTIC[type]?.[form];
  if (form === SINGLE_PARENT) return records(3, [3], 2, 'p');
  return GROUP_FORMS.includes(form) ? records(1, [], 1, 'p') : undefined;
}
