import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkout } from '../support/node-process.js';

const markdownIn = (folder, recursive) =>
  readdirSync(join(checkout, folder), { recursive })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const pages = [...markdownIn('.', false), ...markdownIn('docs', true)];
const read = (page) => readFileSync(join(checkout, page), 'utf8');
const withoutBlocks = (text) => text.replace(/^ *```.*?^ *```/gms, '');

/** As GitHub names headings: a repeated one gets -1, -2 and so on. */
function anchorsOf(text) {
  const anchors = new Set([...text.matchAll(/<a id="(.+?)"/g)].map(([, id]) => id));
  for (const [, heading] of withoutBlocks(text).matchAll(/^#+ (.+)$/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-');
    let anchor = slug;
    for (let repeat = 1; anchors.has(anchor); repeat++) anchor = `${slug}-${repeat}`;
    anchors.add(anchor);
  }
  return anchors;
}

function linksOf(page, text = read(page)) {
  return [...withoutBlocks(text).matchAll(/\]\(([^)\s]+)\)|\b(?:src|href)="(.+?)"/g)]
    .map(([, markdown, html]) => markdown ?? html)
    .filter((link) => !/^[a-z]+:/.test(link))
    .map((link) => {
      const [path, anchor] = link.split('#');
      return { link, anchor, target: path ? join(dirname(page), path) : page };
    });
}

const resolves = ({ target, anchor }) =>
  existsSync(join(checkout, target)) && (!anchor || anchorsOf(read(target)).has(anchor));

const brokenLinks = (page, text) =>
  linksOf(page, text)
    .filter((link) => !resolves(link))
    .map(({ link }) => link);

describe('the links of the manual', () => {
  it.for(pages)('resolve in %s', (page) => {
    expect(brokenLinks(page)).toEqual([]);
  });

  it('lead from the README to every page', () => {
    const reached = new Set(['README.md']);
    for (const page of reached) {
      for (const { target } of linksOf(page)) if (pages.includes(target)) reached.add(target);
    }
    expect(pages.filter((page) => !reached.has(page))).toEqual([]);
  });

  it('are checked by a test that notices a missing file or anchor', () => {
    const text = '[a](guide.md#poses) [b](guide.md#posse) ![c](gone.webp) [d](https://a.example)';
    expect(brokenLinks('docs/any.md', text)).toEqual(['guide.md#posse', 'gone.webp']);
  });
});
