import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { ModelMesh, ModelPart } from '../io/index.js';
import type { Findings } from './findings.js';
import { findingsSections } from './html-findings.js';
import { PLACEMENT_NUMBERS, type StreamName } from './html-format.js';
import { bytesOf, packMesh } from './html-mesh.js';
import { IDENTITY } from './measure.js';

/** The viewer, as scripts/build-report.js bundles it. */
const TEMPLATE = new URL('./report-page.html', import.meta.url);
const DATA_MARK = '<!-- data -->';

/** Engines limit a string to about 512 MB, so no string holds more of a stream than this. */
const BLOCK_BYTES = 3 * 2 ** 18;

const json = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));

function* geometry(parts: readonly ModelPart[]): Generator<Uint8Array> {
  const meshes = new Map<ModelMesh, number>();
  const placements = new Float64Array(PLACEMENT_NUMBERS * parts.length);
  parts.forEach(({ mesh, pose }, i) => {
    const index = meshes.get(mesh) ?? meshes.size;
    meshes.set(mesh, index);
    placements.set([index, ...(pose ?? IDENTITY)], PLACEMENT_NUMBERS * i);
  });
  yield bytesOf(placements);

  for (const mesh of meshes.keys()) {
    const [header, vertices, indices] = packMesh(mesh);
    yield* [json(header), vertices, indices];
  }
}

function* embed(name: StreamName, sections: Iterable<Uint8Array>): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  for (const section of sections) pieces.push(bytesOf(Uint32Array.of(section.length)), section);
  const packed = gzipSync(Buffer.concat(pieces));
  for (let at = 0; at < packed.length; at += BLOCK_BYTES) {
    const block = packed.toString('base64', at, at + BLOCK_BYTES);
    yield Buffer.from(`<script type="text/plain" data-stream="${name}">${block}</script>\n`);
  }
}

/**
 * One page that holds the report, the model and a viewer, as UTF-8. All of the input travels as
 * base64, so no name can become markup. `path` is where the page will be written.
 */
export function renderHtml(input: Findings, path: string): Uint8Array {
  const [before, after] = readFileSync(TEMPLATE, 'utf8').split(DATA_MARK);
  return Buffer.concat([
    Buffer.from(before),
    ...embed('findings', findingsSections(input, path).map(json)),
    ...embed('geometry', geometry(input.parts)),
    Buffer.from(after),
  ]);
}
