import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';

const REGION = /<!-- bench: ([\w-]+) -->(.*?)<!-- \/bench -->/gs;

/** @param {string} root */
const pagesOf = (root) => [
  join(root, 'README.md'),
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(root, 'docs', name)),
];

/**
 * What each marked region of the README and the docs holds, by name.
 * @param {string} root
 */
export function readRegions(root) {
  const matches = pagesOf(root).flatMap((page) => [...readFileSync(page, 'utf8').matchAll(REGION)]);
  return new Map(matches.map(([, name, content]) => [name, content.trim()]));
}

/**
 * @param {string} root
 * @param {Map<string, string>} contents Markdown by region. Other regions stay as they are.
 */
export async function writeRegions(root, contents) {
  for (const page of pagesOf(root)) {
    const before = readFileSync(page, 'utf8');
    const after = before.replace(REGION, (region, name) =>
      contents.has(name)
        ? `<!-- bench: ${name} -->\n\n${contents.get(name)}\n\n<!-- /bench -->`
        : region,
    );
    if (after === before) continue;
    writeFileSync(page, await format(after, { ...(await resolveConfig(page)), filepath: page }));
  }
}
