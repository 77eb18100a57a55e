import { SolidhitError } from '../../math/errors.js';
import { HIERARCHIES } from '../../runtime/hierarchy.js';
import type { PrimitiveKind } from '../../runtime/kernel-primitive.js';
import type { KernelShape } from '../../runtime/kernel-shape.js';
import { CompoundBody } from '../compound.js';
import { FieldBody } from '../field-body.js';
import { FieldHandle } from '../height-field.js';
import { MeshStorage } from '../mesh-storage.js';
import { PlainHandle } from '../shape-handle.js';
import type { Shape } from '../shape.js';
import { MeshHandle } from '../triangle-mesh.js';
import { decodeCloud } from './cloud-section.js';
import { decodeCompound } from './compound-section.js';
import { decodeHull, decodePrimitive } from './convex-sections.js';
import { decodeField } from './field-section.js';
import {
  CLOUD_TAG,
  COMPOUND_TAG,
  FIELD_TAG,
  HULL_TAG,
  isOptional,
  MESH_TAG,
  PRIMITIVE_TAGS,
  TREE_TAGS,
} from './format.js';
import { decodeMesh } from './mesh-section.js';
import { damaged, readSections, type Section } from './reader.js';
import { decodeTree } from './tree-section.js';

/**
 * The shape that `serialize` saved, ready to query. A mesh comes back as a `TriangleMesh`, and a
 * field as a `HeightField`. The bytes are not kept. Damaged ones get INVALID_FILE, and those of a newer format UNSUPPORTED.
 */
export function deserialize(bytes: Uint8Array | ArrayBufferLike): Shape {
  const bodies: KernelShape[] = [];
  try {
    for (const section of readSections(bytes)) {
      if (isOptional(section.tag)) decodeOptional(section, bodies.at(-1));
      else bodies.push(decodeShape(section, bodies));
    }
    const body = bodies.pop();
    if (!body) throw damaged('it holds no shape');
    return handleOf(body);
  } finally {
    // A compound has retained the children that it needs.
    for (const body of bodies) body.free();
  }
}

function decodeShape(section: Section, earlier: KernelShape[]): KernelShape {
  const { tag } = section;
  section.check(!(earlier.at(-1) instanceof CompoundBody), 'follows a compound');
  if (tag === MESH_TAG) return decodeMesh(section);
  if (tag === HULL_TAG) return decodeHull(section);
  if (tag === CLOUD_TAG) return decodeCloud(section);
  if (tag === FIELD_TAG) return decodeField(section);
  if (tag === COMPOUND_TAG) return decodeCompound(section, earlier);
  const kinds = Object.keys(PRIMITIVE_TAGS) as PrimitiveKind[];
  const kind = kinds.find((kind) => PRIMITIVE_TAGS[kind] === tag);
  if (kind) return decodePrimitive(section, kind);
  section.check(/^[A-Z][A-Za-z0-9]{3}$/.test(tag), 'has no valid tag');
  throw new SolidhitError(
    'UNSUPPORTED',
    `bytes has a ${section.name}, which this release does not know; update solidhit.`,
  );
}

/** A tree that is skipped is built by the first query that needs it. */
function decodeOptional(section: Section, owner: KernelShape | undefined): void {
  const kind = HIERARCHIES.findIndex((hierarchy) => TREE_TAGS[hierarchy] === section.tag);
  if (kind < 0) return;
  if (!(owner instanceof MeshStorage)) throw section.fault('follows no mesh');
  decodeTree(section, owner, kind);
}

function handleOf(body: KernelShape): Shape {
  if (body instanceof FieldBody) return new FieldHandle(body);
  return body instanceof MeshStorage ? new MeshHandle(body) : new PlainHandle(body.kind, body);
}
