import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { explained } from './file-system.js';

export interface TextFile {
  /** The path as the user gave it. */
  file: string;
  text: string;
}

/** What has no byte order mark and is not UTF-8 is as its XML declares, or else as Windows saves it. */
export function readText(file: string): TextFile {
  return explained(file, () => {
    const bytes = readFileSync(file);
    const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([^"']+)/i.exec(
      bytes.toString('latin1', 0, 200),
    );
    const encoding = isUtf8(bytes) ? 'utf-8' : (declared?.[1] ?? 'windows-1252');
    return { file, text: legacyHookDecode(bytes, encoding) };
  });
}
