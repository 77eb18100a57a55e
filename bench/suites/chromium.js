import { launch } from '../browser/launch.js';
import { serveSite } from '../browser/site.js';
import { compareWithWebPeers } from '../measure/comparison.js';
import { printParagraph } from '../measure/report.js';
import { HEADLINES } from '../scenes/headline.js';

/** @import { Geometry, Outcome, Run } from '../types.js' */

export const title = 'In Chromium';

/**
 * @param {Run} run
 * @param {import('playwright-core').Page} page
 * @param {Geometry[]} meshes
 */
async function compareAll({ scenes, webPeers, poses, seconds }, page, meshes) {
  const numbered = scenes().map(({ name, a, b }) => ({
    name,
    a: meshes.indexOf(a),
    b: meshes.indexOf(b),
  }));
  const names = numbered.map(({ name }) => name);
  for (const [headline, { name }] of Object.entries(HEADLINES)) {
    /** @type {(peer: string, index: number) => Promise<Outcome | null>} */
    const heatOf = (peer, index) =>
      page.evaluate(async ({ path, request }) => (await import(path)).runHeat(request), {
        path: '/page.js',
        request: { peer, headline, scene: numbered[index], poses, seconds: seconds / 2 },
      });
    // Thrown away, because the page compiles the query's code meanwhile.
    await heatOf(webPeers[0], 0);
    printParagraph(`${name}:`);
    await compareWithWebPeers(webPeers, names, heatOf);
  }
}

/** @param {Run} run */
export async function measure(run) {
  if (run.webPeers.length === 0) return printParagraph('None of the chosen peers runs there.');
  const meshes = [...new Set(run.scenes().flatMap(({ a, b }) => [a, b]))];
  const site = await serveSite(meshes);
  const browser = await launch();
  try {
    if (!browser) return;
    printParagraph(`Chromium ${browser.version()}, headless.`);
    const page = await browser.newPage();
    await page.goto(site.url);
    await compareAll(run, page, meshes);
  } finally {
    await browser?.close();
    site.close();
  }
}
