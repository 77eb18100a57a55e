// The self-intersections, holes and flipped faces of a model, as `solidhit info` reports them.
import { countDefects, type Defects } from '../clash/index.js';
import type { ModelMesh, ModelPart } from '../io/index.js';
import { type Column, tableOrList } from './table.js';
import { counted, grouped } from './wording.js';
import type { Prose } from './wrap.js';

/** `part` is an index into the parts. */
export type PartDefects = { part: number } & Defects;

const COLUMNS: Column[] = [
  { heading: 'Part with defects' },
  { heading: 'Self-intersections', align: 'right' },
  { heading: 'Holes', align: 'right' },
  { heading: 'Flipped faces', align: 'right' },
];

/** Only the parts that have any. A mesh is examined once, however many instances it has. */
export function listDefects(parts: readonly ModelPart[]): PartDefects[] {
  const known = new Map<ModelMesh, Defects>();
  return parts.flatMap(({ mesh }, part) => {
    const found = known.get(mesh) ?? countDefects(mesh);
    known.set(mesh, found);
    return found.selfIntersections + found.holes + found.flippedFaces > 0 ? { part, ...found } : [];
  });
}

/** A blank line follows them. */
export function defectsText(
  defects: PartDefects[],
  labels: string[],
  width: number | undefined,
): string[] {
  const rows = defects.map(({ part, selfIntersections, holes, flippedFaces, complete }) => [
    labels[part],
    (complete ? '' : 'over ') + grouped(selfIntersections),
    grouped(holes),
    grouped(flippedFaces),
  ]);
  return rows.length > 0 ? [...tableOrList(COLUMNS, rows, width), ''] : [];
}

export function defectTotals(defects: PartDefects[]): Prose {
  if (defects.length === 0) return 'Defects    none';
  const total = (kind: Exclude<keyof Defects, 'complete'>, noun: string): string =>
    counted(
      defects.reduce((sum, found) => sum + found[kind], 0),
      noun,
    );
  const over = defects.every(({ complete }) => complete) ? '' : 'over ';
  return [
    `Defects    ${over}${total('selfIntersections', 'self-intersection')},`,
    `${total('holes', 'hole')},`,
    total('flippedFaces', 'flipped face'),
  ];
}
