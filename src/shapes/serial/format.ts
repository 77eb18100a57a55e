// The numbers and names of docs/format.md. Saved files depend on them, so none may ever change.
import type { Hierarchy } from '../../runtime/hierarchy.js';
import type { PrimitiveKind } from '../../runtime/kernel-primitive.js';

/** As in PNG, the first byte and the line ends show when a file has been handled as text. */
export const MAGIC: readonly number[] = [0x89, 0x53, 0x48, 0x54, 0x0d, 0x0a, 0x1a, 0x0a];
export const VERSION = 1;

export const VERSION_AT = 8;
export const CHECKSUM_AT = 12;
/** The checksum covers everything from here on. */
export const LENGTH_AT = 16;
export const HEADER_BYTES = 24;

/** A tag and a length. */
export const SECTION_HEADER_BYTES = 8;

/** Sections start on a multiple of this, so that their arrays can be read in place. */
export const SECTION_ALIGNMENT = 8;

export const MESH_TAG = 'MESH';
export const HULL_TAG = 'HULL';
export const COMPOUND_TAG = 'CMPD';
export const CLOUD_TAG = 'PNTS';
export const FIELD_TAG = 'HGHT';

export const PRIMITIVE_TAGS: Readonly<Record<PrimitiveKind, string>> = {
  sphere: 'BALL',
  box: 'CBOX',
  capsule: 'CAPS',
  cylinder: 'CYLI',
  cone: 'CONE',
  halfSpace: 'HALF',
};

export const TREE_TAGS: Readonly<Record<Hierarchy, string>> = {
  obb: 'obb4',
  aabb: 'aab4',
  sphere: 'sph4',
  dop18: 'dop4',
  cd: 'pat4',
};

/** A reader may skip a section whose tag starts with a small letter. */
export const isOptional = (tag: string): boolean => /^[a-z]/.test(tag);

export const alignUp = (offset: number, step: number): number => Math.ceil(offset / step) * step;

export type NumberArray = Uint8Array | Uint32Array | Float32Array | Float64Array;
