// Loaded before a command. At exit, writes the peak memory of all its threads to descriptor 3, in KiB.
import { writeSync } from 'node:fs';
import { peakKibibytes } from './peak.js';

process.on('exit', () => writeSync(3, String(peakKibibytes())));
