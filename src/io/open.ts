import { hasCode } from '../math/errors.js';
import { badOption } from '../math/options.js';
import type { ReadContext } from './context.js';
import { asBytes } from './encoding.js';
import { lookalikeError, unpacked } from './format.js';
import type { NamedBytes } from './packing/unpack.js';

/** Checks and unpacks a caller's bytes for `read`, and gives its failures their likeliest cause. */
export async function openFile<Result>(
  bytes: unknown,
  context: ReadContext,
  read: (file: NamedBytes) => Result | Promise<Result>,
): Promise<Result> {
  const data = asBytes(bytes);
  if (!data)
    throw badOption('bytes', bytes, "the file's content, as a Uint8Array or an ArrayBuffer");
  if (data.length === 0) throw context.error('the file is empty. Copy or export it again.');
  context.checkBytes(data.length);
  let content: Uint8Array | undefined;
  try {
    const file = await unpacked({ name: context.name, bytes: data }, context);
    content = file.bytes;
    return await read(file);
  } catch (error) {
    if (error instanceof RangeError) {
      throw context.error(
        'the model does not fit in memory. Split it.',
        undefined,
        'OUT_OF_MEMORY',
      );
    }
    // Only a file that failed is judged by its start, as a binary STL may begin with anything.
    throw (content && hasCode(error, 'INVALID_FILE') && lookalikeError(content, context)) || error;
  }
}
