import { element } from '../../shared/dom.js';

/** The browser reads a download's bytes some time after the click. */
const KEEP_MS = 60_000;

/** Saves a file under the page's own name, with another ending. */
export function download(ending: string, type: string, content: BlobPart[]): void {
  const page = location.pathname.split('/').at(-1) ?? '';
  const link = element('a', '');
  link.href = URL.createObjectURL(new Blob(content, { type }));
  // Unlike decodeURIComponent, this leaves a stray % as it is.
  const name = new URLSearchParams(`name=${page.replace(/[+&]/g, encodeURIComponent)}`).get('name');
  link.download = (name?.replace(/\.html?$/i, '') || 'report') + ending;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
