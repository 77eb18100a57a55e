import { zipSync, type Zippable } from '../../libraries/zip.js';

/** A path that ends in a slash is a folder. */
export type Entry = readonly [path: string, bytes: Uint8Array];

/** The entries' own date says nothing, and a fixed one keeps the bytes the same in any time zone. */
const FIXED_DATE = /* @__PURE__ */ new Date(2000, 0, 1);

export function zip(entries: readonly Entry[]): Uint8Array<ArrayBuffer> {
  const files: Zippable = {};
  for (const [path, bytes] of entries) {
    files[path] = [bytes, { level: path.endsWith('/') || path.endsWith('.png') ? 0 : 6 }];
  }
  return zipSync(files, { mtime: FIXED_DATE });
}
