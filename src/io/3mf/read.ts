import type { ReadContext, Scene } from '../context.js';
import { Archive, type Entry } from '../packing/archive.js';
import { buildParts, DEFAULT_METRES_PER_UNIT } from './build.js';
import { ModelFile } from './model-file.js';
import { addSlicerNames } from './slicer-names.js';
import { attribute, type Tag, XmlReader } from './xml.js';

const RELATIONSHIPS = '_rels/.rels';
const USUAL_ROOT = '3D/3dmodel.model';

export function read3mf(bytes: Uint8Array, context: ReadContext): Scene {
  const archive = new Archive(bytes, context);
  const root = new ModelFile(findRoot(archive, context), context).read(archive);
  if (root.items.length === 0) {
    throw context.error(
      'the build has no items, so nothing is placed. Export the model itself, not sliced output.',
      root.entry.path,
    );
  }
  addSlicerNames(root, archive, context);
  return {
    parts: buildParts(root, archive, context),
    metersPerUnit: root.metersPerUnit ?? DEFAULT_METRES_PER_UNIT,
    up: 'z',
  };
}

function findRoot(archive: Archive, context: ReadContext): Entry {
  const relationships = archive.find(RELATIONSHIPS);
  const named = relationships && new Relationships(relationships, context).read(archive).root;
  const root = archive.find(named ?? USUAL_ROOT);
  if (root) return root;
  if (named) {
    const problem = `the model is said to be at ${named}, which the archive lacks.`;
    throw context.error(`${problem} Export it again.`, RELATIONSHIPS);
  }
  throw context.error(
    'this is a compressed archive, but not a 3MF package. Unpack it, and name the model inside.',
  );
}

class Relationships extends XmlReader {
  root: string | undefined;

  protected open(tag: Tag): void {
    if (tag.local === 'Relationship' && attribute(tag, 'Type')?.endsWith('/3dmodel')) {
      this.root ??= attribute(tag, 'Target');
    }
  }
}
