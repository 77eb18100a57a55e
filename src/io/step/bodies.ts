import type { ExchangeFile } from '../cad/exchange-file.js';
import { referencesIn } from '../cad/parameters.js';
import { readVector, typesOf, type Units } from './entities.js';
import { type Geometry, readCurve, readSurface } from './geometry.js';
import type { Representation } from './representations.js';

export const BODY_TYPES = [
  'MANIFOLD_SOLID_BREP',
  'BREP_WITH_VOIDS',
  'FACETED_BREP',
  'SHELL_BASED_SURFACE_MODEL',
  'FACE_BASED_SURFACE_MODEL',
];
const BODY = new RegExp(BODY_TYPES.join('|'));
const SHELL = /\b(\w*(OPEN|CLOSED)_SHELL|CONNECTED_FACE_SET|ORIENTED_FACE)\b/;
const FACE = /^(ADVANCED_FACE|FACE_SURFACE)$/;
const BOUNDED_SURFACE = /(BOUNDED|TRIMMED|B_SPLINE|BEZIER|UNIFORM|COMPOSITE)_SURFACE(_WITH|\b)/;
const TESSELLATED = /TESSELLATED_(SOLID|SHELL)|TRIANGULATED_/;
/** Solids that are not given by their faces. */
const PROCEDURAL = /_SOLID\b|^SOLID_|^(BOOLEAN_RESULT|BLOCK|SPHERE|TORUS|RIGHT_\w+)$/;
/** What lies between a face and its curves. */
const BOUNDARY =
  /^(FACE_(OUTER_)?BOUND|(EDGE|POLY)_LOOP|ORIENTED_EDGE|VERTEX_POINT|(OUTER_)?BOUNDARY_CURVE|COMPOSITE_CURVE\w*)$/;

export interface Face {
  id: number;
  /** Null, as an edge is, for a kind that cannot be measured. */
  surface: Geometry | null;
  edges: (Geometry | null)[];
}

/** The surfaces of one representation. */
export interface Bodies {
  /** The items to tessellate. */
  items: number[];
  /** How many of those are solids. */
  solids: number;
  /** The faces that are curved or have a curved edge. */
  curved: Face[];
  /** How many faces are plane polygons. */
  polygons: number;
  /** How far the corners of the polygons are off their planes, in the file's units. */
  looseness: number;
  /** How many bodies are given as triangles. */
  tessellated: number;
  /** The items that have, or may have had, a shape that cannot be read. */
  unreadable: number[];
}

/** Leaves out the faces in `seen`, which a product may list again to annotate them, and adds to it. */
export function readBodies(
  file: ExchangeFile,
  { items, units }: Representation,
  seen: Set<number>,
): Bodies {
  const bodies: Bodies = {
    items: [],
    solids: 0,
    curved: [],
    polygons: 0,
    looseness: 0,
    tessellated: 0,
    unreadable: [],
  };
  for (const item of items) {
    const kind = kindOf(file, item);
    const faces = facesOf(file, item, kind);
    if (faces.length > 0) {
      if (faces.every((face) => seen.has(face))) continue;
      bodies.items.push(item);
      if (kind.includes('BREP')) bodies.solids++;
      for (const face of faces) {
        seen.add(face);
        addFace(file, face, units, bodies);
      }
    } else if (TESSELLATED.test(kind)) {
      bodies.tessellated++;
    } else if (!kind || BODY.test(kind) || PROCEDURAL.test(kind)) bodies.unreadable.push(item);
  }
  return bodies;
}

/** The names of an entity's types. Empty if it is missing. */
const kindOf = (file: ExchangeFile, id: number): string =>
  file.typeOf(id) || [...typesOf(file, file.entity(id)).keys()].join(' ');

const usedBy = (file: ExchangeFile, id: number): number[] => referencesIn(file.statement(id) ?? '');

/** Whatever a shell lists counts as a face, so that a damaged one is missed later. */
function facesOf(file: ExchangeFile, item: number, kind: string): number[] {
  if (FACE.test(kind)) return [item];
  if (kind === 'GEOMETRIC_SET')
    return usedBy(file, item).filter((id) => BOUNDED_SURFACE.test(kindOf(file, id)));
  if (!BODY.test(kind)) return [];
  const faces: number[] = [];
  const reached = new Set(usedBy(file, item));
  for (const id of reached) {
    if (SHELL.test(kindOf(file, id))) for (const part of usedBy(file, id)) reached.add(part);
    else faces.push(id);
  }
  return faces;
}

function addFace(file: ExchangeFile, id: number, units: Units, bodies: Bodies): void {
  const entity = file.entity(id);
  const isFace = FACE.test(entity?.type ?? '');
  const surface = readSurface(file, isFace ? entity?.parameters[2] : { id }, units);
  const edges: Face['edges'] = [];
  const corners: number[] = [];
  const isBoundary = (part: number): boolean => BOUNDARY.test(file.typeOf(part) ?? '');
  const reached = new Set(usedBy(file, id).filter(isBoundary));
  for (const part of reached) {
    const type = file.typeOf(part);
    if (type === 'CARTESIAN_POINT') corners.push(part);
    else if (type === 'EDGE_CURVE' || type === 'COMPOSITE_CURVE_SEGMENT') {
      const parameters = file.entity(part)?.parameters ?? [];
      edges.push(readCurve(file, parameters[type === 'EDGE_CURVE' ? 3 : 2]));
      for (const end of usedBy(file, part))
        if (file.typeOf(end) === 'VERTEX_POINT') reached.add(end);
    } else if (isBoundary(part)) for (const next of usedBy(file, part)) reached.add(next);
  }
  if (!surface?.isLinear || !edges.every((edge) => edge?.isLinear)) {
    bodies.curved.push({ id, surface, edges });
    return;
  }
  bodies.polygons++;
  for (const corner of corners) {
    const gap = surface.distance(readVector(file, { id: corner }), 0);
    if (gap > bodies.looseness) bodies.looseness = gap;
  }
}
