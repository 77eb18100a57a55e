export { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
export { windows1252toString } from '@exodus/bytes/single-byte.js';
