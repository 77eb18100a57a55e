import { describe, SolidhitError } from '../../math/errors.js';
import { decodeBase64 } from '../../math/base64.js';
import { reasonOf, withCause } from '../context.js';
import { asBytes } from '../encoding.js';
import { isRelativePath } from '../side-file.js';
import type { Json } from './json.js';

/** The bytes of a data URI, or of a side file as the caller's `readFile` gives them. */
export async function readUri(uri: Json): Promise<Uint8Array> {
  const text = uri.value;
  if (typeof text !== 'string' || text === '')
    throw uri.unexpected('a relative path or a data URI');
  if (/^data:/i.test(text)) return readDataUri(text, uri);

  const path = unescapePath(text).replaceAll('\\', '/');
  if (!isRelativePath(path)) {
    throw uri.error(
      `${describe(text)} is not a relative path, and URLs and absolute paths are never followed.`,
      'Put the file beside the model and name it by a relative path, or export as GLB.',
      'UNSUPPORTED',
    );
  }
  return readSideFile(path, uri);
}

function readDataUri(text: string, uri: Json): Uint8Array {
  const start = text.indexOf(',') + 1;
  if (!/;base64,$/i.test(text.slice(0, start))) throw uri.error('the data URI is not in base64.');
  try {
    return decodeBase64(unescapePath(text.slice(start)));
  } catch {
    throw uri.error('the base64 of the data URI is damaged.');
  }
}

/** A path with a bare percent sign was never escaped. */
function unescapePath(text: string): string {
  try {
    return text.includes('%') ? decodeURIComponent(text) : text;
  } catch {
    return text;
  }
}

async function readSideFile(path: string, uri: Json): Promise<Uint8Array> {
  const { readFile } = uri.context;
  const fact = `the geometry is in the side file ${describe(path)}`;
  if (!readFile) {
    throw uri.error(`${fact}.`, 'Pass a readFile option that returns it, or export as GLB.');
  }
  let bytes: unknown;
  try {
    bytes = await readFile(path);
  } catch (cause) {
    const error = uri.error(
      `${fact}, which could not be read (${reasonOf(cause)}).`,
      'Keep it with the model, or export as GLB.',
      cause instanceof SolidhitError ? cause.code : undefined,
    );
    throw withCause(error, cause);
  }
  const data = asBytes(bytes);
  if (data) return data;
  throw uri.error(
    `${fact}, but readFile returned ${describe(bytes)}.`,
    'Return a Uint8Array.',
    'INVALID_OPTION',
  );
}
