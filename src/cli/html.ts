import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { ModelMesh, ModelPart } from '../io/index.js';
import type { Findings } from './findings.js';
import {
  type Overview,
  PAIR_NUMBERS,
  type Part,
  PLACEMENT_NUMBERS,
  RELATIONS,
  type StreamName,
} from './html-format.js';
import { bytesOf, packMesh } from './html-mesh.js';
import type { FilePart } from './inputs.js';
import { partLabels } from './labels.js';
import { IDENTITY } from './measure.js';
import { printable } from './printable.js';
import { listed } from './wording.js';

/** The viewer, as scripts/build-report.js bundles it. */
const TEMPLATE = new URL('./report-page.html', import.meta.url);
const DATA_MARK = '<!-- data -->';

/** Engines limit a string to about 512 MB, so no string holds more of a stream than this. */
const BLOCK_BYTES = 3 * 2 ** 18;

const json = (value: unknown): Uint8Array => Buffer.from(JSON.stringify(value));

/** The terminal's labels, but the page shows files apart, so a name that is unique stays short. */
function distinctNames(parts: readonly FilePart[]): string[] {
  const uses = new Map<string, number>();
  const keys = parts.map(({ name }) => name.normalize());
  for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  return partLabels(parts).map((label, i) => (uses.get(keys[i]) === 1 ? parts[i].name : label));
}

/** A page is passed on, so folders are left out unless two files share a name. */
function pathShortener(files: readonly string[]): (text: string) => string {
  const paths = [...new Set(files)];
  if (new Set(paths.map((path) => basename(path))).size < paths.length) return (text) => text;
  return (text) => paths.reduce((rest, path) => rest.replaceAll(path, () => basename(path)), text);
}

function* findings(input: Findings): Generator<Uint8Array> {
  const { assembly, report, isToleranceFixed, clearance, touchingFails, unit } = input;
  const files = assembly.files.map(({ file }) => file);
  const shorten = pathShortener(files);
  const shown = (text: string): string => printable(shorten(text));
  yield json({
    title: printable(listed(files.map((file) => basename(file)))),
    tolerance: report.tolerance,
    isToleranceFixed,
    clearance,
    touchingFails,
    unit,
    up: assembly.up,
    notes: input.notes.map(shown),
    warnings: input.warnings.map(shown),
    omitted: input.omitted.map(({ file, name, reason }) => ({
      file: shown(file),
      name: printable(name),
      reason: printable(reason),
    })),
    untested: report.untested,
    partCount: report.parts.length,
  } satisfies Overview);

  const parts = assembly.files.flatMap(({ file, parts }) => {
    const short = shorten(file);
    return parts.map((part) => ({ ...part, file: short }));
  });
  const names = distinctNames(parts);
  for (const [i, { triangles, solid }] of report.parts.entries()) {
    const file = printable(parts[i].file);
    yield json({ name: printable(names[i]), file, triangles, solid } satisfies Part);
  }

  const numbers = new Float64Array(PAIR_NUMBERS * report.pairs.length);
  report.pairs.forEach(({ a, b, relation, depth, distance, point: { x, y, z }, tolerance }, i) => {
    const code = RELATIONS.indexOf(relation);
    numbers.set([a, b, code, depth, distance, x, y, z, tolerance], PAIR_NUMBERS * i);
  });
  yield bytesOf(numbers);
}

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
 * base64, so no name can become markup.
 */
export function renderHtml(input: Findings): Uint8Array {
  const [before, after] = readFileSync(TEMPLATE, 'utf8').split(DATA_MARK);
  return Buffer.concat([
    Buffer.from(before),
    ...embed('findings', findings(input)),
    ...embed('geometry', geometry(input.parts)),
    Buffer.from(after),
  ]);
}
