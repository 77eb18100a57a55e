import { IDENTITY } from '../../math/affine.js';
import { addScaled, distance, dot, subtract } from '../../math/vec3.js';
import type { Face } from '../step/bodies.js';
import { closedForm, type Geometry } from '../step/geometry.js';
import { projectorOf } from '../step/nearest.js';
import { type Box, boxOf, diagonalOf, grown } from './boxes.js';
import { type Curve, partWay, placementOf, rangeOf, readPieces } from './curves.js';
import type { Entity, IgesFile } from './file.js';
import { SINGLE_PARENT, TYPE } from './layouts.js';
import { type Patch, readSurface, type Surface } from './surfaces.js';

/** Points on each span of a curve, for its box. */
const SAMPLES = 8;
/** Of a curve's size: more than it strays between those points. */
const BOX_MARGIN = 0.02;
/** Of a face's size: a shorter edge is a pole. */
const POLE = 1e-7;

const PATCHES: number[] = [
  TYPE.splineSurface,
  TYPE.ruledSurface,
  TYPE.revolution,
  TYPE.tabulatedCylinder,
  TYPE.bSplineSurface,
  TYPE.offsetSurface,
  TYPE.sphere,
  TYPE.torus,
];
const TRIMMED: number[] = [TYPE.boundedSurface, TYPE.trimmedSurface, TYPE.face];

export interface Edge extends Geometry {
  curve: Curve;
  /** Holds the curve, with a margin. */
  box: Box;
  /** Set once another edge is found to run along it. */
  isShared?: boolean;
}

export interface IgesFace extends Face {
  entity: Entity;
  /** Those of `edges` that are known. */
  rim: Edge[];
  /** Of its rim. */
  box: Box;
}

/** Whether it is a surface with bounds. */
export const isFace = ({ type, form }: Entity): boolean =>
  PATCHES.includes(type) ||
  TRIMMED.includes(type) ||
  (type === TYPE.plane && form === 1) ||
  (type === TYPE.associativity && form === SINGLE_PARENT);

/** Moved by `outer`. */
export function readFace(file: IgesFile, entity: Entity, outer: Float64Array): IgesFace {
  const { surface, curves } = readOutline(file, entity, outer);
  const known = curves.filter((curve) => curve !== null);
  const samples = known.map((curve) => boxOf(samplesOf(curve)));
  const box = boxOf(samples.flatMap(({ low, high }) => [low, high]));
  const rim = known.flatMap((curve, i) => {
    const size = diagonalOf(samples[i]);
    if (!(size > POLE * diagonalOf(box))) return [];
    return { ...geometryOf(curve), curve, box: grown(samples[i], BOX_MARGIN * size) };
  });
  const edges = known.length < curves.length ? [...rim, null] : rim;
  return { id: entity.id, entity, surface: surface?.geometry ?? null, edges, rim, box };
}

function samplesOf({ at, u, isLinear }: Curve): ReturnType<Curve['at']>[] {
  if (isLinear) return rangeOf(u).map(at);
  const inner = u
    .slice(1)
    .flatMap((end, i) =>
      Array.from({ length: SAMPLES }, (_, k) => partWay([end, u[i]], k / SAMPLES)),
    );
  return [u[0], ...inner].map(at);
}

function geometryOf(curve: Curve): Geometry {
  if (!curve.isLinear) return { ...projectorOf(curve), isLinear: false };
  const [from, to] = rangeOf(curve.u).map(curve.at);
  const along = subtract(to, from);
  return closedForm((point) => {
    const share = dot(subtract(point, from), along) / dot(along, along);
    return distance(point, addScaled(from, along, Math.min(Math.max(share, 0), 1)));
  }, true);
}

function readOutline(
  file: IgesFile,
  entity: Entity,
  outer: Float64Array,
): { surface: Surface | null; curves: (Curve | null)[] } {
  const isWrapper = TRIMMED.includes(entity.type) || entity.type === TYPE.associativity;
  const transform = isWrapper ? placementOf(file, entity, outer) : outer;
  const members = isWrapper ? file.members(entity) : [entity];
  const surface = readSurface(file, members[0], transform);
  const patch = surface?.patch;

  /** The curve in space if it is given, or else those in the surface's parameters. */
  const either = (
    inSpace: Entity | undefined,
    inParameters: (Entity | undefined)[],
    move: Float64Array,
  ): (Curve | null)[] =>
    inSpace
      ? readPieces(file, inSpace, move)
      : inParameters
          .flatMap((curve) => readPieces(file, curve, IDENTITY))
          .map((piece) => (piece && patch ? onPatch(piece, patch) : null));

  const curvesOf = (bound: Entity): (Curve | null)[] => {
    const { type, parameters: p } = bound;
    const inner = placementOf(file, bound, transform);
    const curves: (Curve | null)[][] = [];
    if (type === TYPE.curveOnSurface)
      return either(file.follow(bound, 4), [file.follow(bound, 3)], inner);
    if (type === TYPE.plane) return readPieces(file, file.follow(bound, 5), inner);
    if (type === TYPE.boundary) {
      for (let i = 0, at = 5; i < p[4]; i++, at += 3 + p[at + 2]) {
        const images = p.slice(at + 3, at + 3 + p[at + 2]).map((id) => file.entities.get(id));
        curves.push(either(file.follow(bound, at), images, inner));
      }
    } else if (type === TYPE.loop) {
      for (let i = 0, at = 2; i < p[1]; i++, at += 5 + 2 * p[at + 4]) {
        const list = file.follow(bound, at + 1);
        if (list?.type !== TYPE.edgeList) continue;
        curves.push(readPieces(file, file.follow(list, 5 * p[at + 2] - 3), inner));
      }
    } else return readPieces(file, bound, transform);
    return curves.flat();
  };

  const hasOwnBorder =
    !isWrapper || (entity.type === TYPE.trimmedSurface && !file.follow(entity, 4));
  const isPlane = members[0]?.type === TYPE.plane;
  const startsWithBound = isPlane && (hasOwnBorder || entity.type === TYPE.associativity);
  const curves = members.slice(startsWithBound ? 0 : 1).flatMap(curvesOf);
  return { surface, curves: hasOwnBorder && patch ? [...bordersOf(patch), ...curves] : curves };
}

function onPatch({ at, u, isLinear }: Curve, patch: Patch): Curve {
  const spans = Math.max(patch.u.length, patch.v.length);
  return {
    at: (t) => {
      const { x, y } = at(t);
      return patch.at(x, y);
    },
    // A straight line in the parameters bends as the surface does.
    u: isLinear ? Array.from({ length: spans + 1 }, (_, i) => partWay(u, i / spans)) : u,
  };
}

const bordersOf = ({ at, u, v }: Patch): Curve[] => [
  ...rangeOf(v).map((end) => ({ at: (t: number) => at(t, end), u })),
  ...rangeOf(u).map((end) => ({ at: (t: number) => at(end, t), u: v })),
];
