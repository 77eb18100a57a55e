import type { StreamName } from '../../src/cli/html-format.js';
import { decodeBase64 } from '../../src/math/base64.js';

/** The sections of one of the page's streams. */
export async function readSections(name: StreamName): Promise<Uint8Array[]> {
  const blocks = Array.from(document.querySelectorAll(`[data-stream="${name}"]`), (block) =>
    decodeBase64(block.textContent),
  );
  const packed = new ReadableStream<BufferSource>({
    start(controller) {
      for (const block of blocks) controller.enqueue(block);
      controller.close();
    },
  });
  const unpacked = packed.pipeThrough(new DecompressionStream('gzip'));
  const view = new DataView(await new Response(unpacked).arrayBuffer());

  const sections: Uint8Array[] = [];
  for (let at = 0; at < view.byteLength;) {
    const length = view.getUint32(at, true);
    at += Uint32Array.BYTES_PER_ELEMENT;
    sections.push(new Uint8Array(view.buffer, at, length));
    at += length;
  }
  return sections;
}

const decoder = new TextDecoder();

export const asJson = (section: Uint8Array): unknown => JSON.parse(decoder.decode(section));

/** A section starts at any byte, so it is copied to be aligned. */
export function* asRows(section: Uint8Array, width: number): Generator<Float64Array> {
  const numbers = new Float64Array(section.slice().buffer);
  for (let at = 0; at < numbers.length; at += width) yield numbers.subarray(at, at + width);
}
