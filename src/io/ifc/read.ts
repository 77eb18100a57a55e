import type * as WebIfc from 'web-ifc';
import { describe } from '../../math/errors.js';
import type { ReadContext, Scene } from '../context.js';
import { joinMeshes } from '../join.js';
import type { ModelMesh, ModelPart } from '../types.js';
import { type Entity, ExchangeFile } from '../cad/exchange-file.js';
import { readLengthUnit } from './ifc-units.js';
import { MeshLibrary } from '../cad/mesh-library.js';
import { countOccurrences } from '../cad/nesting.js';
import { idOf, textOf } from '../cad/parameters.js';
import { guarded, startPeer } from '../cad/peers.js';

/** Products with a shape but no substance. */
const IMMATERIAL =
  /^IFC(SPACE|SPATIALZONE|EXTERNALSPATIALELEMENT|OPENING\w+|VOIDINGFEATURE|VIRTUALELEMENT|ANNOTATION|GRID|ALIGNMENT\w*|REFERENT|DISTRIBUTIONPORT|STRUCTURAL\w+|BUILDING|BUILDINGSTOREY)$/;

/** The entities through which a placement or a shape can come to contain itself. */
const NESTING = [
  'IFCLOCALPLACEMENT',
  'IFCMAPPEDITEM',
  'IFCREPRESENTATIONMAP',
  'IFCSHAPEREPRESENTATION',
  'IFCBOOLEANRESULT',
  'IFCBOOLEANCLIPPINGRESULT',
  'IFCCSGSOLID',
];

// The parameters of an IfcProduct.
const GLOBAL_ID = 0;
const NAME = 2;
const REPRESENTATION = 6;

/** web-ifc interleaves a normal with each position. */
const VERTEX_FLOATS = 6;

/** Reads the building elements of an IFC file, in its own units and axes, with openings cut. */
export async function readIfc(bytes: Uint8Array, context: ReadContext): Promise<Scene> {
  const file = new ExchangeFile(bytes, context);
  if (!/^IFC/i.test(file.schema)) {
    throw context.error(
      `the schema is ${describe(file.schema)}, which is not IFC. Check the file and its name.`,
      'FILE_SCHEMA',
    );
  }
  checkNesting(file, context);
  const { api, productType } = await startPeer(
    'ifc',
    context,
    async (module: typeof WebIfc, locateFile) => {
      const api = new module.IfcAPI();
      await api.Init(locateFile, true);
      api.SetLogLevel(module.LogLevel.LOG_LEVEL_OFF);
      return { api, productType: module.IFCPRODUCT };
    },
  );

  const parts = guarded('ifc', context, () => {
    const model = api.OpenModel(file.forPeer());
    if (model < 0) {
      throw context.error(
        `web-ifc cannot open this file of schema ${describe(file.schema)}. Export it as IFC2X3 or IFC4.`,
        'FILE_SCHEMA',
        'UNSUPPORTED',
      );
    }
    const elements = itemsOf(api.GetLineIDsWithType(model, productType, true))
      .sort((a, b) => a - b)
      .flatMap((id) => file.entity(id) ?? [])
      .filter(({ type, parameters }) => parameters[REPRESENTATION] && !IMMATERIAL.test(type))
      .filter(({ type }) => type !== 'IFCSITE');
    return readElements(api, model, elements, file, context);
  });
  if (file.ofType('IFCSITE').some((site) => hasBody(site, file))) {
    context.warn("The site's terrain is left out, as it is not a building element.");
  }
  return { parts, metersPerUnit: readLengthUnit(file), up: 'z' };
}

/** web-ifc would misplace an element in a cycle without a word, and expand any number of copies. */
function checkNesting(file: ExchangeFile, context: ReadContext): void {
  const uses = new Map<number, number[]>();
  for (const { id, parameters } of NESTING.flatMap((type) => file.ofType(type))) {
    uses.set(
      id,
      parameters.flat().flatMap((value) => idOf(value) ?? []),
    );
  }
  const counts = countOccurrences(uses, context);
  for (const { id } of file.ofType('IFCMAPPEDITEM'))
    context.checkTriangles(counts.get(id) ?? 0, `#${id}`);
}

function readElements(
  api: WebIfc.IfcAPI,
  model: number,
  elements: Entity[],
  file: ExchangeFile,
  context: ReadContext,
): ModelPart[] {
  const names = nameElements(elements, (id) => api.GetNameFromTypeCode(api.GetLineType(model, id)));
  const library = new MeshLibrary(context);
  const parts: ModelPart[] = [];
  const meshed = new Set<number>();
  const addPart = ({ expressID, geometries }: WebIfc.FlatMesh): void => {
    const placed = itemsOf(geometries).filter(({ geomType }) => !geomType);
    const mesh = joinMeshes(placed.map((item) => readPiece(api, model, item)));
    if (mesh.indices.length === 0) return;
    const kind = placed.map((item) => item.geometryExpressID).join();
    parts.push(library.add(names.get(expressID) ?? '', mesh, kind, `#${expressID}`));
    meshed.add(expressID);
  };
  api.StreamMeshes(model, [...names.keys()], addPart, false);

  for (const element of elements) {
    if (meshed.has(element.id) || !hasBody(element, file)) continue;
    context.warn(
      `#${element.id}, ${describe(names.get(element.id))}, is left out: web-ifc made no triangles of its body.`,
    );
  }
  return parts;
}

/** One item of an element's shape, in world space. web-ifc has already rewound a mirrored one. */
function readPiece(api: WebIfc.IfcAPI, model: number, item: WebIfc.PlacedGeometry): ModelMesh {
  const geometry = api.GetGeometry(model, item.geometryExpressID);
  const vertices = api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
  const indices = api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
  geometry.delete();

  const m = item.flatTransformation;
  const positions = new Float64Array((3 * vertices.length) / VERTEX_FLOATS);
  for (let from = 0, to = 0; to < positions.length; from += VERTEX_FLOATS, to += 3) {
    const row = (k: number): number =>
      m[k] * vertices[from] +
      m[4 + k] * vertices[from + 1] +
      m[8 + k] * vertices[from + 2] +
      m[12 + k];
    // web-ifc turns the model so that y is up, and this turns it back.
    positions[to] = row(0);
    positions[to + 1] = 0 - row(2);
    positions[to + 2] = row(1);
  }
  return { positions, indices };
}

/** An element's name, and its GlobalId too where the name alone would not find it. */
function nameElements(elements: Entity[], typeOf: (id: number) => string): Map<number, string> {
  const uses = new Map<string, number>();
  for (const { parameters } of elements) {
    const name = textOf(parameters[NAME]);
    uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  return new Map(
    elements.map(({ id, parameters }) => {
      const name = textOf(parameters[NAME]);
      if (name && uses.get(name) === 1) return [id, name];
      return [id, `${name || typeOf(id)} (${textOf(parameters[GLOBAL_ID])})`];
    }),
  );
}

function hasBody(element: Entity, file: ExchangeFile): boolean {
  const shape = file.follow(element.parameters[REPRESENTATION]);
  return file.followAll(shape?.parameters[2]).some(({ parameters }) => parameters[1] === 'Body');
}

const itemsOf = <T>(vector: WebIfc.Vector<T>): T[] =>
  Array.from({ length: vector.size() }, (_, i) => vector.get(i));
