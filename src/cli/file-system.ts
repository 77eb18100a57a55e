import type { BigIntStats } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { Refusal } from './exit-status.js';

const NOT_FOUND = 'there is no such file or folder. Check the path.';
const NOT_ALLOWED = 'permission was denied. Check the permissions of the file and its folder.';
const PROBLEMS: Record<string, string> = {
  ENOENT: NOT_FOUND,
  ENOTDIR: NOT_FOUND,
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EBUSY: 'another program has the file open. Close it there.',
  ENOSPC: 'the disk is full.',
  EROFS: 'the disk is read-only.',
  ERR_FS_FILE_TOO_LARGE: 'the file is over 2 GiB, the most that can be read. Split the model.',
};

/** Words a failure of the file system as "subject: problem". */
export function explained<Result>(subject: string, access: () => Result): Result {
  try {
    return access();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Refusal(`${subject}: ${PROBLEMS[code] ?? message}`);
  }
}

/** The same for every path to one file, through links or in another letter case. */
export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

/** By the paths alone, with no link followed. A folder is within itself. */
export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}
