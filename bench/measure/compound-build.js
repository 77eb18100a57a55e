// Makes one compound in a fresh process, and prints the processor time and peak memory that it took.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { childrenOf } from '../scenes/compounds.js';
import { peakKibibytes } from './peak.js';

const [dist, layout, count] = process.argv.slice(2);
const library = await import(pathToFileURL(join(dist, 'index.js')).href);
const children = childrenOf(library, layout, Number(count));
const before = process.memoryUsage.rss();
const start = process.cpuUsage();
library.compound({ children });
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ ms: (user + system) / 1000, bytes: 1024 * peakKibibytes() - before }));
