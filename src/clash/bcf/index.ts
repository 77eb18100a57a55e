export type { BcfFile, BcfOptions, BcfReport, BcfVersion } from './types.js';
export { writeBcf } from './write-bcf.js';
