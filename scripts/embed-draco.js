// Embeds Draco's glTF decoder in an ES module. As published, it reads its WebAssembly from disk
// through node:fs, which a browser bundle can do neither of without configuration.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { root } from './root.js';

const { resolve } = createRequire(import.meta.url);
const target = join(root, 'src/io/gltf/generated/draco-decoder.ts');

/**
 * @param {string} name
 * @param {BufferEncoding} encoding
 * @returns {string}
 */
const read = (name, encoding) => readFileSync(resolve(`draco3dgltf/${name}`), encoding);

// The parameters shadow CommonJS's names, so the code runs unchanged and bundlers leave it alone.
const source = `// @ts-nocheck
/*! Draco ${JSON.parse(read('package.json', 'utf8')).version}, https://github.com/google/draco. Copyright The Draco Authors.
 * Licensed under the Apache License, Version 2.0: https://www.apache.org/licenses/LICENSE-2.0 */
function load(module, exports, require, __dirname, __filename) {
${read('draco_decoder_gltf_nodejs.js', 'utf8')}
return module.exports;
}
export const createDecoder: (options: object) => Promise<unknown> = load({}, {}, () => ({}), '', '');
export const WASM_BASE64: string = '${read('draco_decoder_gltf.wasm', 'base64')}';
`;

if (!existsSync(target) || readFileSync(target, 'utf8') !== source) {
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, source);
}
