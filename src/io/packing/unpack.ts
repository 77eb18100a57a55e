import { concatenate } from '../../geometry/allocate.js';
import { describe } from '../../math/errors.js';
import { CUT_SHORT, type ReadContext, withCause } from '../context.js';
import { viewOf } from '../encoding.js';
import { Archive } from './archive.js';

export interface NamedBytes {
  /** Hints at the format. */
  name: string;
  bytes: Uint8Array;
}

const PACKAGE_PART = /^_rels\/\.rels$|\.model$/;
const EXCHANGE_FILE = /\.(dae|ifc|step|stp|p21|iges|igs)$/;
/** Folders, and what macOS adds to an archive. */
const NOT_CONTENT = /\/$|(^|\/)(__macosx\/|\._|\.ds_store$)/;

/** The model in a ZIP archive, or null if the archive is left to the 3MF reader. */
export function unzip(bytes: Uint8Array, context: ReadContext): NamedBytes | null {
  const archive = new Archive(bytes, context);
  const files = [...archive.entries].filter(([path]) => !NOT_CONTENT.test(path));
  if (files.some(([path]) => PACKAGE_PART.test(path))) return null;
  const models = files.length === 1 ? files : files.filter(([path]) => EXCHANGE_FILE.test(path));
  if (models.length === 0) return null;
  const [first, second] = models.map(([, entry]) => entry);
  if (second) {
    throw context.error(
      `the archive holds ${models.length} models, such as ${describe(first.path)} and ` +
        `${describe(second.path)}. Unpack it, and name those to read.`,
      undefined,
      'UNSUPPORTED',
    );
  }
  const pieces: Uint8Array[] = [];
  archive.unpack(first, (piece) => pieces.push(piece));
  return { name: first.path, bytes: concatenate<Uint8Array>(Uint8Array, pieces) };
}

export async function gunzip(bytes: Uint8Array, context: ReadContext): Promise<NamedBytes> {
  const packed = new Blob([bytes.slice()]).stream();
  const reader = packed.pipeThrough(new DecompressionStream('gzip')).getReader();
  const next = async (): Promise<Uint8Array | undefined> => {
    try {
      return (await reader.read()).value;
    } catch (cause) {
      throw withCause(context.error(`the gzip data is not valid. ${CUT_SHORT}`), cause);
    }
  };

  const pieces: Uint8Array[] = [];
  let size = 0;
  for (let piece = await next(); piece; piece = await next()) {
    size += piece.length;
    if (!context.mayUnpack(size, bytes.length)) {
      // Damage further on no longer matters.
      await reader.cancel().catch(() => {});
      // The last four bytes declare the whole size, which is the limit to advise.
      const declared = viewOf(bytes).getUint32(bytes.length - 4, true);
      context.checkUnpacked(Math.max(size, declared), bytes.length);
    }
    pieces.push(piece);
  }
  return {
    name: context.name.replace(/\.?g?z$/i, ''),
    bytes: concatenate<Uint8Array>(Uint8Array, pieces),
  };
}
