import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { launch } from '../browser/launch.js';
import { figure, printParagraph, printTable, printVerdict, whole } from '../measure/report.js';

/** @import { Page } from 'playwright-core' */

export const title = 'The HTML report of 20,000 clashes';

const COMMAND = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const CLASHES = 20_000;
const ROUNDS = 5;

/** What the Web Vitals count as a good response to an input. */
const MOST_MS = 200;

const FACES = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];

/** @type {(name: string, corner: number[], size: number[]) => string} */
function boxObj(name, corner, size) {
  const vertices = Array.from(
    { length: 8 },
    (_, i) => `v ${corner.map((least, axis) => least + ((i >> axis) & 1) * size[axis]).join(' ')}`,
  );
  const faces = FACES.map((face) => `f ${face.replace(/\d/g, (n) => String(Number(n) - 9))}`);
  return [`o ${name}`, ...vertices, ...faces].join('\n');
}

/** Half of the clashes are between posts and one slab, and the rest are scattered and unlike. */
function modelObj() {
  const boxes = [boxObj('Slab', [-1, -1, 0], [110, 110, 0.25])];
  for (let i = 0; i < CLASHES / 2; i++) {
    const [x, y] = [i % 100, Math.floor(i / 100)];
    const [p, q, r] = [0.618034, 0.754878, 0.56984].map((step) => (i * step) % 1);
    const corner = [3 * x + p, 3 * y + q, 5 + 40 * r];
    boxes.push(
      boxObj(`Post-${i}`, [x, y, 0.125], [0.25, 0.25, 1]),
      boxObj(`Beam:HEA 200, along grid line ${x}:${i}`, corner, [0.2 + p, 0.2 + q, 0.3]),
      boxObj(
        `Duct:Supply air:${i}`,
        corner.map((least) => least + 0.1),
        [0.2 + q, 0.2 + r, 0.5],
      ),
    );
  }
  return boxes.join('\n');
}

/**
 * Runs in the page: how long it takes to answer an input, layout included, in milliseconds.
 * @param {{ selector: string, type: string, value?: string }} input
 */
function respond({ selector, type, value }) {
  const target = /** @type {HTMLInputElement} */ (document.querySelector(selector));
  const start = performance.now();
  if (type === 'click') target.click();
  else if (type === 'keydown') target.dispatchEvent(new KeyboardEvent(type, { key: value }));
  else {
    target.value = value ?? '';
    target.dispatchEvent(new Event(type));
  }
  document.body.getBoundingClientRect();
  return performance.now() - start;
}

/** Each goes to and fro between its values. @type {[string, string, string, string[]][]} */
const INPUTS = [
  ['Open or close the largest group', '.row.group', 'click', ['', '']],
  ['Set the status of that group', '#status', 'change', ['accepted', 'new']],
  ['Type in its note', '#note', 'input', ['a', '']],
  ['Go to the last or the first row', '#list', 'keydown', ['End', 'Home']],
  ['Type in the search', '#search', 'input', ['"beam" -77', '']],
  ['Sort', '#order', 'change', ['name', 'worst']],
  ['Toggle a relation', '#kinds .overlapping', 'click', ['', '']],
  ['Toggle the groups', '#grouped', 'click', ['', '']],
];

/** @type {(page: Page, path: string) => Promise<void>} */
async function measurePage(page, path) {
  // Software would take seconds over each frame of the model, which a graphics card does not.
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.goto(pathToFileURL(path).href, { waitUntil: 'commit' });
  await page.waitForSelector('.row');
  const opening = await page.evaluate(() => performance.now());
  printParagraph(
    `${await page.textContent('#count')}. The page has ${figure(statSync(path).size / 1e6)} MB, and ` +
      `lists them after ${figure(opening / 1000)} s. The 3D view is turned off.`,
  );

  const rows = [];
  let slowest = 0;
  for (const [name, selector, type, values] of INPUTS) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      for (const value of values)
        times.push(await page.evaluate(respond, { selector, type, value }));
    }
    times.sort((p, q) => p - q);
    slowest = Math.max(slowest, ...times);
    const [median, most] = [times[times.length >> 1], times[times.length - 1]].map(whole);
    rows.push({ Input: name, 'Median, ms': median, 'Slowest, ms': most });
  }
  printTable(rows);
  printVerdict(
    `a report of ${whole(CLASHES)} clashes answers each input in ${MOST_MS} ms`,
    `${whole(slowest)} ms`,
    slowest <= MOST_MS,
  );
}

export async function measure() {
  const browser = await launch();
  if (!browser) return;
  const folder = mkdtempSync(join(tmpdir(), 'solidhit-bench-'));
  try {
    const [model, path] = ['model.obj', 'report.html'].map((name) => join(folder, name));
    writeFileSync(model, modelObj());
    const { status, stderr } = spawnSync(
      process.execPath,
      [COMMAND, 'clash', model, '--html', path],
      {
        stdio: ['ignore', 'ignore', 'pipe'],
      },
    );
    if (status !== 1) throw new Error(`The command found no clash. ${stderr}`);
    await measurePage(await browser.newPage(), path);
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}
