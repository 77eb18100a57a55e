import { existsSync, readFileSync } from 'node:fs';

const STATUS = '/proc/self/status';

/** The most memory that this process has held, over all its threads. */
export function peakKibibytes() {
  // On Linux, maxRSS starts from the size of the process that started this one.
  const own = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8')) : null;
  return own ? Number(own[1]) : process.resourceUsage().maxRSS;
}
