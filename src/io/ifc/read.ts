import { describe } from '../../math/errors.js';
import { ExchangeFile } from '../cad/exchange-file.js';
import { MeshLibrary } from '../cad/mesh-library.js';
import { countOccurrences } from '../cad/nesting.js';
import { referencesIn } from '../cad/parameters.js';
import { guarded } from '../cad/peers.js';
import type { ReadContext, Scene } from '../context.js';
import type { ModelPart } from '../types.js';
import { ElementReader } from './elements.js';
import { readMapConversion } from './georeference.js';
import { identifyElements } from './identity.js';
import { readAngleUnit, readLengthUnit } from './ifc-units.js';
import type { Source } from './instance.js';
import { ItemReader } from './items.js';
import { Peer } from './peer.js';
import { nameElements, readElements, Relations, REPRESENTATION } from './products.js';
import { releaseOf } from './schema-name.js';
import { WorldCoordinates } from './world-coordinates.js';

/** In metres: the chord error of a curved face before it is refined. */
const CHORD_ERROR = 1e-3;
/** In metres: an opening that stops this short of a face was rounded, and goes through. */
const RESOLUTION = 1e-4;

/** The entities through which a placement or a shape can come to contain itself. */
const NESTING =
  /^IFC(LOCALPLACEMENT|MAPPEDITEM|REPRESENTATIONMAP|SHAPEREPRESENTATION|GEOMETRICSET|BOOLEAN\w*RESULT|CSGSOLID|\w*COMPOSITECURVE\w*|(TRIMMED|SURFACE|SEAM|INTERSECTION)CURVE|(COMPOSITE|DERIVED|MIRRORED)PROFILEDEF|RECTANGULARTRIMMEDSURFACE)$/;

const SHARED = /^IFC(LOCALPLACEMENT|MAPPEDITEM|REPRESENTATIONMAP|SHAPEREPRESENTATION)$/;
const FEW_USES = 1000;

/** Reads the building elements of an IFC file, in its own units and axes, with openings cut. */
export async function readIfc(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const file = new ExchangeFile(bytes, context);
  checkSchema(file, context);
  checkNesting(file, context);
  file.peerSchema = releaseOf(file.schema);
  const metersPerUnit = readLengthUnit(file);
  const resolution = metersPerUnit ? RESOLUTION / metersPerUnit : 0;
  const source = { file, radiansPerUnit: readAngleUnit(file), resolution };
  const world = new WorldCoordinates(source, context);
  const peer = await Peer.start(file, context);
  const parts = guarded('ifc', context, () => readParts(source, world, peer, context));
  if (hasTerrain(file)) {
    context.warn("The site's terrain is left out, as it is not a building element.");
  }
  const mapConversion = readMapConversion(file, world, context);
  return { parts, metersPerUnit, up: 'z', mapConversion };
}

function checkSchema({ schema }: ExchangeFile, context: ReadContext): void {
  if (!/^IFC/i.test(schema)) {
    throw context.error(
      `the schema is ${describe(schema)}, which is not IFC. Check the file and its name.`,
      'FILE_SCHEMA',
    );
  }
  if (!/^IFC(2X|4)/i.test(schema)) {
    throw context.error(
      `the schema ${describe(schema)} is not supported. Export the model as IFC2X3 or IFC4.`,
      'FILE_SCHEMA',
      'UNSUPPORTED',
    );
  }
}

/** Refuses a cycle, and a shape that would expand to any number of copies. */
function checkNesting(file: ExchangeFile, context: ReadContext): void {
  const ids = file.types().flatMap((type) => (NESTING.test(type) ? file.idsOfType(type) : []));
  const uses = new Map(ids.map((id) => [id, referencesIn(file.statement(id) ?? '')]));
  const counts = countOccurrences(uses, context);
  for (const id of ids) {
    if (file.typeOf(id) === 'IFCLOCALPLACEMENT') continue;
    context.checkTriangles(counts.get(id) ?? 0, `#${id}`);
  }

  // A mapped representation is read once, but a curve or an operand at each use. Only by doubling
  // can one be used more often than there are references.
  const inline = new Map([...uses].filter(([id]) => !SHARED.test(file.typeOf(id) ?? '')));
  const most = Math.max([...inline.values()].flat().length, FEW_USES);
  for (const [id, count] of countOccurrences(inline, context)) {
    if (count <= most) continue;
    throw context.error(
      `this is used ${count} times by shapes that repeat each other. Repair the model.`,
      `#${id}`,
    );
  }
}

function readParts(
  source: Source,
  world: WorldCoordinates,
  peer: Peer,
  context: ReadContext,
): ModelPart[] {
  const { file } = source;
  const relations = new Relations(file);
  for (const id of relations.missing) {
    context.omit('', `The building should have the element #${id}, which is not in the file.`);
  }
  const reader = new ElementReader(source, relations, peer, context);
  const items = new ItemReader(peer, context);
  const library = new MeshLibrary(context);
  // Without a unit, only the number of a circle's sides can be chosen.
  const tolerance = CHORD_ERROR / (readLengthUnit(file) ?? 0);

  const elements = readElements(file);
  const names = nameElements(elements, (type) => peer.classes.of(type).type);
  const identities = identifyElements(
    elements,
    { file, relations, classes: peer.classes },
    context,
  );
  return elements.flatMap(({ id }, i) => {
    const { mesh, outcome } = reader.read(id, tolerance, items);
    const isEmpty = mesh.indices.length === 0;
    const [loss, ...others] = outcome.losses;
    if (loss) {
      const more = others.length > 0 ? `, and ${others.length} more` : '';
      context.omit(names[i], `${isEmpty ? 'It is left out' : 'It is incomplete'}: ${loss}${more}.`);
    }
    if (isEmpty) return [];
    const part = world.place(library.add(names[i], mesh, outcome.items.join(), `#${id}`), id);
    return { ...part, ...identities[i] };
  });
}

const hasTerrain = (file: ExchangeFile): boolean =>
  file
    .ofType('IFCSITE')
    .flatMap(({ parameters }) =>
      file.followAll(file.follow(parameters[REPRESENTATION])?.parameters[2]),
    )
    .some(({ parameters }) => parameters[1] === 'Body' || parameters[1] === 'Facetation');
