import { transformOf } from '../../math/affine.js';
import { cross, distance, subtract, vec3 } from '../../math/vec3.js';
import { idOf } from '../cad/parameters.js';
import { readCurve } from './curves.js';
import { type Crossing, crossingOf, offset, type Piece, pieceOf, reversed } from './grid-axes.js';
import { Instance, type Source } from './instance.js';
import { PLACEMENT } from './products.js';
import { across, type Transform, Z } from './transforms.js';

/** A placement within another, or within the world. */
export interface Relative {
  parent: Instance | undefined;
  transform: Transform;
}

/** The first and the last of an IfcGrid's lists of axes. */
const [U_AXES, W_AXES] = [7, 9];

/** Far past any real axis. Each piece of one axis is tried with each of another. */
const MOST_PIECES = 1000;

/** Works out IfcGridPlacements. */
export class Grids {
  private readonly gridOfAxis = new Map<number | undefined, number>();
  private readonly axes = new Map<number, Piece[]>();

  constructor(private readonly source: Source) {
    for (const { id, parameters } of source.file.ofType('IFCGRID')) {
      for (const axis of parameters.slice(U_AXES, W_AXES + 1).flat()) {
        if (axis) this.gridOfAxis.set(idOf(axis), id);
      }
    }
  }

  place(placement: Instance): Relative {
    // IFC4X3 puts the grid's own placement first.
    const first = placement.values.length > 2 ? 1 : 0;
    const [location, towards] = [placement.child(first), placement.optional(first + 1)];
    const grid = this.gridOf(location);
    const stated = first > 0 ? placement.optional(0) : undefined;
    if (grid === undefined && !stated) throw location.fault('has axes that are in no grid');

    const { point, tangent } = this.crossing(location);
    let along = tangent;
    if (towards?.type === 'IFCDIRECTION') along = placement.direction(first + 1);
    else if (towards) {
      if (this.gridOf(towards) !== grid) throw placement.fault('uses two grids');
      along = subtract(this.crossing(towards).point, point);
    }
    const x = across(Z, along);
    if (!x) throw placement.fault('has no direction in the plane of its grid');
    const own =
      grid === undefined ? undefined : new Instance(this.source, grid).optional(PLACEMENT);
    return { parent: own ?? stated, transform: transformOf(x, cross(Z, x), Z, point) };
  }

  private gridOf(intersection: Instance): number | undefined {
    const [first, second] = intersection.list(0).map((axis) => this.gridOfAxis.get(idOf(axis)));
    if (first && second && first !== second) throw intersection.fault('uses two grids');
    return first ?? second;
  }

  /** An IfcVirtualGridIntersection, in its grid's frame. */
  private crossing(intersection: Instance): Crossing {
    const offsets = [intersection.values[1]].flat().map((by) => intersection.asNumber(by ?? 0));
    const [first, second = []] = intersection
      .children(0)
      .map((axis, i) => offset(this.piecesOfAxis(axis), offsets[i] ?? 0));
    const crossing = crossingOf(first, second);
    if (!crossing) throw intersection.fault('has axes that do not cross at one point');
    return { ...crossing, point: { ...crossing.point, z: offsets[2] ?? 0 } };
  }

  private piecesOfAxis(axis: Instance): Piece[] {
    let pieces = this.axes.get(axis.id);
    if (!pieces) {
      pieces = readPieces(axis.child(1));
      if (!axis.flag(2)) pieces = reversed(pieces);
      this.axes.set(axis.id, pieces);
    }
    return pieces;
  }
}

function readPieces(outermost: Instance): Piece[] {
  const offsets = new Map<number, number>();
  let curve = outermost;
  for (; curve.type === 'IFCOFFSETCURVE2D'; curve = curve.child(0)) {
    if (offsets.has(curve.id)) throw curve.fault('is an offset of itself');
    offsets.set(curve.id, curve.number(1));
  }
  return [...offsets.values()].reduceRight(offset, readBasis(curve));
}

function readBasis(curve: Instance): Piece[] {
  if (curve.type === 'IFCLINE') {
    const direction = across(Z, curve.child(1).direction(0));
    if (!direction) throw curve.fault('is not in the plane of its grid');
    const { x, y } = curve.point(0);
    return [{ start: vec3(x, y, 0), direction, length: Infinity }];
  }
  const spans = readCurve(curve).filter(({ at }) => distance(at(0), at(0.5)) > 0);
  if (spans.length > MOST_PIECES) throw curve.fault(`is a grid axis of over ${MOST_PIECES} pieces`);
  return spans.map((span) => {
    const piece = pieceOf(span);
    if (!piece) throw curve.fault('is a grid axis that is not made of lines and circular arcs');
    return piece;
  });
}
