import { fromMatrix } from '../../math/affine.js';
import type * as WebIfc from 'web-ifc';
import type { ExchangeFile } from '../cad/exchange-file.js';
import { startPeer } from '../cad/peers.js';
import type { ReadContext } from '../context.js';
import { Classes } from './classes.js';
import { Unreadable } from './instance.js';
import { moved, type Solid } from './solid.js';

/** web-ifc interleaves a normal with each position. */
const VERTEX_FLOATS = 6;

/** web-ifc turns a model so that y is up, and this turns it back. */
const Z_UP = Float64Array.of(1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0);

const itemsOf = <T>(vector: WebIfc.Vector<T>): T[] =>
  Array.from({ length: vector.size() }, (_, i) => vector.get(i));

/** What web-ifc does for the reader. It prints nothing. */
export class Peer {
  private constructor(
    private readonly api: WebIfc.IfcAPI,
    private readonly file: ExchangeFile,
    readonly classes: Classes,
  ) {}

  static start(file: ExchangeFile, context: ReadContext): Promise<Peer> {
    return startPeer('ifc', context, async (module: typeof WebIfc, locateFile) => {
      const api = new module.IfcAPI();
      await api.Init(locateFile, true);
      api.SetLogLevel(module.LogLevel.LOG_LEVEL_OFF);
      return new Peer(api, file, new Classes(module, file.peerSchema ?? file.schema));
    });
  }

  /** web-ifc's own triangles for an item, of unknown accuracy. */
  tessellate(id: number): Solid[] {
    const { api } = this;
    return this.withModel(id, (model) =>
      itemsOf(api.GetFlatMesh(model, id, false).geometries)
        .filter(({ geomType }) => !geomType)
        .map(({ geometryExpressID, flatTransformation }) => {
          const geometry = api.GetGeometry(model, geometryExpressID);
          const vertices = api.GetVertexArray(
            geometry.GetVertexData(),
            geometry.GetVertexDataSize(),
          );
          const indices = api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
          geometry.delete();
          const positions = Float64Array.from(vertices.filter((_, i) => i % VERTEX_FLOATS < 3));
          return moved(moved({ positions, indices }, fromMatrix(flatTransformation)), Z_UP);
        }),
    );
  }

  /** Opens a file of one entity and what it needs. */
  private withModel<T>(id: number, read: (model: number) => T): T {
    const { api, file } = this;
    const roots = [id, ...file.idsOfType('IFCPROJECT')];
    const missing = [...file.closure([id])].find((used) => file.typeOf(used) === undefined);
    if (missing !== undefined) throw new Unreadable(`#${missing} is not in the file`);
    const bytes = file.forPeer(roots);
    const model = api.OpenModel(bytes, { TAPE_SIZE: 4 * bytes.length });
    if (model < 0) throw new Unreadable(`web-ifc cannot read #${id}`);
    try {
      return read(model);
    } finally {
      api.CloseModel(model);
    }
  }
}
