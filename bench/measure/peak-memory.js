// Loaded before a command. At exit, writes the peak memory of all its threads to descriptor 3, in KiB.
import { existsSync, readFileSync, writeSync } from 'node:fs';

const STATUS = '/proc/self/status';

process.on('exit', () => {
  // On Linux, maxRSS starts from the size of the process that started this one.
  const own = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8')) : null;
  writeSync(3, own?.[1] ?? String(process.resourceUsage().maxRSS));
});
