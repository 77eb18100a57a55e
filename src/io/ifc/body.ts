import type { Instance } from './instance.js';
import { WITHOUT_AREA } from './items.js';
import { Tessellation } from './tessellation.js';

/** The identifiers of an element's own shape, best first. Older files give none. */
const BODIES = ['body', 'body-fallback', 'facetation', ''];

/** The identifiers of shapes that may be solid, but are not the element's material. */
const NOT_BODIES = /^(axis|footprint|profile|annotation|plan|clearance|lighting|cog|surveypoints)$/;

const BOXES = ['box', 'boundingbox'];

/** The representation that a mapped one repeats, or else itself. */
function sourceOf(representation: Instance): Instance {
  const [first] = [representation.values[3]].flat();
  const item = first ? representation.follow(first) : undefined;
  return item?.type === 'IFCMAPPEDITEM' ? item.child(0).child(1) : representation;
}

function contextOf(representation: Instance): { identifier: string; isModelView: boolean } {
  const context = representation.source.file.follow(representation.values[0]);
  const isSub = context?.type === 'IFCGEOMETRICREPRESENTATIONSUBCONTEXT';
  const [identifier, view] = isSub ? [context.parameters[0], context.parameters[8]] : [];
  return {
    identifier: typeof identifier === 'string' ? identifier : '',
    isModelView: !isSub || view === '.MODEL_VIEW.',
  };
}

const identifierOf = (representation: Instance): string =>
  (
    representation.text(1) ||
    contextOf(representation).identifier ||
    sourceOf(representation).text(1)
  )
    .trim()
    .toLowerCase();

function hasArea(representation: Instance): boolean {
  const source = sourceOf(representation);
  if (source !== representation) return hasArea(source);
  return [source.values[3]]
    .flat()
    .some((item) => item && !WITHOUT_AREA.test(source.follow(item).type));
}

/**
 * The representations that make up a product's body. Those in other contexts are other views or
 * levels of detail of the same body, so one context is chosen. A box with no body stands for material
 * that the file lacks, if the product `needsBody`.
 */
export function readBody(
  product: Instance,
  tessellation: Tessellation,
  needsBody = false,
): Instance[] {
  const shape = product.child(6);
  const all = [shape.values[2]].flat().flatMap((reference) =>
    tessellation.attempt(() => {
      const representation = shape.follow(reference);
      if (representation.type !== 'IFCSHAPEREPRESENTATION') return [];
      const identifier = identifierOf(representation);
      return NOT_BODIES.test(identifier) ? [] : [{ representation, identifier }];
    }),
  );
  const bodies = all
    .filter(({ identifier }) => BODIES.includes(identifier))
    .map(({ representation, identifier }) => ({
      representation,
      rank:
        BODIES.indexOf(identifier) + (contextOf(representation).isModelView ? 0 : BODIES.length),
      context: JSON.stringify(representation.values[0]),
    }))
    .filter((body, _, { length }) => length === 1 || mayHaveArea(body.representation))
    .sort((a, b) => a.rank - b.rank);
  if (bodies.length > 0) {
    const [best] = bodies;
    return bodies
      .filter(({ rank, context }) => rank === best.rank && context === best.context)
      .map(({ representation }) => representation);
  }
  for (const { representation, identifier } of all) {
    if (BOXES.includes(identifier)) {
      if (needsBody)
        tessellation.losses.add(`#${representation.id} is a bounding box, and there is no Body`);
      continue;
    }
    // An opening's Reference shows a cut that its host's body already has.
    const isCutAlready = identifier === 'reference' && product.type.startsWith('IFCOPENING');
    if (isCutAlready || !mayHaveArea(representation)) continue;
    tessellation.losses.add(`#${representation.id} has faces, but is not marked as a Body`);
  }
  return [];
}

/** One that cannot be told is kept, so that reading it names the fault. */
function mayHaveArea(representation: Instance): boolean {
  const trial = new Tessellation(Infinity);
  return trial.attempt(() => [hasArea(representation)])[0] ?? true;
}
