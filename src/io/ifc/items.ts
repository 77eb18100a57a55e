import { compose, stretchOf } from '../../math/affine.js';
import type { Value } from '../cad/parameters.js';
import type { ReadContext } from '../context.js';
import { merge, readDifference, readHalfSpace } from './booleans.js';
import {
  readBrep,
  readFace,
  readPolygonal,
  readShell,
  readSurfaceModel,
  readTriangulated,
} from './breps.js';
import type { Instance } from './instance.js';
import type { Peer } from './peer.js';
import { readPrimitive } from './primitives.js';
import { moved, type Solid } from './solid.js';
import { readExtrusion, readGuidedSweep, readRevolution, readSweptDisk } from './sweeps.js';
import { Tessellation } from './tessellation.js';
import { readAxes, readOperator } from './transforms.js';

type ReadItem = (item: Instance, tessellation: Tessellation) => Solid[];

const READERS: [RegExp, ReadItem][] = [
  [/^IFCEXTRUDEDAREASOLID/, readExtrusion],
  [/^IFCREVOLVEDAREASOLID/, readRevolution],
  [/^IFCSWEPTDISKSOLID/, readSweptDisk],
  [/^IFC(SURFACECURVE|FIXEDREFERENCE)SWEPTAREASOLID$/, readGuidedSweep],
  [/^IFC(BLOCK|RECTANGULARPYRAMID|RIGHTCIRCULAR\w+|SPHERE)$/, readPrimitive],
  [/^IFC(FACETED|ADVANCED)BREP/, readBrep],
  [/^IFC(SHELL|FACE)BASEDSURFACEMODEL$/, readSurfaceModel],
  [/^IFC(OPENSHELL|CLOSEDSHELL|CONNECTEDFACESET)$/, readShell],
  [/^IFC(FACE|FACESURFACE|ADVANCEDFACE)$/, readFace],
  [/^IFCTRIANGULATED/, readTriangulated],
  [/^IFCPOLYGONALFACESET$/, readPolygonal],
];

/** Items with no area, which nothing can clash with. */
export const WITHOUT_AREA =
  /^IFC(\w*CURVE(2D|3D|WITHKNOTS|SET)?|\w*LINE|CIRCLE|ELLIPSE|\w*POINT\w*|AXIS\w+|TEXTLITERAL\w*|ANNOTATION\w+|LIGHTSOURCE\w+|STYLEDITEM|BOUNDINGBOX|EDGE)$/;

const BOOLEAN = /^IFCBOOLEAN(CLIPPING)?RESULT$/;

/** Of a tolerance: those that are this near are the same, but for the rounding of a scale. */
const TOLERANCE_DIGITS = 6;

/** Makes the solids of representation items. */
export class ItemReader {
  /** A mapped representation is read once for each tolerance. */
  private readonly mapped = new Map<string, { solids: Solid[]; outcome: Tessellation }>();

  constructor(
    private readonly peer: Peer,
    private readonly context: ReadContext,
  ) {}

  /** The solids of a representation. An item that cannot be read is noted as a loss. */
  representation(representation: Instance, tessellation: Tessellation): Solid[] {
    const items = representation.values[3];
    return this.all(representation, Array.isArray(items) ? items : [items], tessellation);
  }

  private all(owner: Instance, items: Value[], tessellation: Tessellation): Solid[] {
    let triangles = 0;
    return items.flatMap((item) => {
      const solids = tessellation.attempt(() => this.item(owner.follow(item), tessellation));
      for (const { indices } of solids) triangles += indices.length / 3;
      this.context.checkTriangles(triangles, `#${owner.id}`);
      return solids;
    });
  }

  private item(item: Instance, tessellation: Tessellation): Solid[] {
    const { type } = item;
    if (type === 'IFCMAPPEDITEM') return this.mappedItem(item, tessellation);
    if (type === 'IFCCSGSOLID') return this.item(item.child(0), tessellation);
    if (type === 'IFCGEOMETRICSET') return this.all(item, item.list(0), tessellation);
    if (BOOLEAN.test(type)) return this.boolean(item, tessellation);
    if (WITHOUT_AREA.test(type)) return [];

    tessellation.items.push(item.id);
    const read = READERS.find(([types]) => types.test(type))?.[1];
    const made = read ? read(item, tessellation) : this.peer.tessellate(item.id);
    const solids = made.filter(({ indices }) => indices.length > 0);
    if (solids.length === 0) throw read ? item.fault('has no faces') : item.unsupported();
    if (!solids.every(({ positions }) => positions.every(Number.isFinite))) {
      throw item.fault('has coordinates that are not finite');
    }
    if (!read) {
      this.context.warn(
        `Shapes of the kind ${this.peer.classes.of(type).type} are tessellated by web-ifc, so their chord error is not known.`,
      );
    }
    return solids;
  }

  private mappedItem(item: Instance, tessellation: Tessellation): Solid[] {
    const map = item.child(0);
    const transform = compose(readOperator(item.child(1)), readAxes(map.child(0)));
    const stretch = stretchOf(transform);
    const tolerance = Number((tessellation.tolerance / stretch).toPrecision(TOLERANCE_DIGITS));
    const key = `${map.id} ${tolerance}`;
    let source = this.mapped.get(key);
    if (!source) {
      const outcome = new Tessellation(tolerance);
      source = { solids: this.representation(map.child(1), outcome), outcome };
      this.mapped.set(key, source);
    }
    tessellation.include(source.outcome, stretch);
    return source.solids.map((solid) => moved(solid, transform));
  }

  private boolean(result: Instance, tessellation: Tessellation): Solid[] {
    const { resolution } = result.source;
    const operand = (item: Instance, solid: Solid, own = tessellation): Solid[] =>
      item.type.includes('HALFSPACE') ? readHalfSpace(item, solid, own) : this.item(item, own);

    // A chain of differences, which may be long, is one solid with many cutters.
    const cuts: Instance[] = [];
    let first = result;
    for (; BOOLEAN.test(first.type) && first.text(0) === '.DIFFERENCE.'; first = first.child(1)) {
      cuts.unshift(first);
    }
    if (cuts.length > 0) {
      return readDifference(
        (own) => this.item(first, own),
        (own, solid) =>
          cuts.flatMap((step) => own.attempt(() => operand(step.child(2), solid, own))),
        resolution,
        tessellation,
      );
    }

    const [a, b] = [result.child(1), result.child(2)];
    const [bounded, other] = a.type.includes('HALFSPACE') ? [b, a] : [a, b];
    const solids = this.item(bounded, tessellation);
    if (result.text(0) === '.INTERSECTION.') {
      return solids.flatMap((solid) =>
        operand(other, solid).flatMap((each) =>
          merge('intersection', [solid, each], resolution, tessellation),
        ),
      );
    }
    if (result.text(0) !== '.UNION.') throw result.fault('has no operator');
    return merge('union', [...solids, ...this.item(other, tessellation)], resolution, tessellation);
  }
}
