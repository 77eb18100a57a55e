import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ifcText, PIN, stepText } from '../io/cad/files.js';
import { collada, geometry, polylist } from '../io/collada.js';
import { compressedGlb } from '../io/gltf/files.js';
import { cube, objText } from '../io/models.js';
import { meshObject, modelXml, package3mf } from '../io/writers.js';
import { BROWSERS } from '../support/browsers.js';
import { box } from '../support/meshes.js';
import { checkout } from '../support/node-process.js';
import { serveFolder } from '../support/static-server.js';

const PEER_FILES = [
  'web-ifc/web-ifc-api.js',
  'web-ifc/web-ifc.wasm',
  'occt-import-js/dist/occt-import-js.js',
  'occt-import-js/dist/occt-import-js.wasm',
];

const brick = cube('brick', 0, 1);
let root;
let server;

beforeAll(async () => {
  // None of the package's dependencies is served.
  root = mkdtempSync(join(tmpdir(), 'solidhit-unbundled-'));
  cpSync(join(checkout, 'dist'), join(root, 'node_modules/solidhit/dist'), { recursive: true });
  for (const path of PEER_FILES) {
    cpSync(join(checkout, 'node_modules', path), join(root, 'node_modules', path));
  }
  writeFileSync(join(root, 'empty.html'), '<!doctype html>');
  server = await serveFolder(root);
});

afterAll(() => {
  server?.close();
  rmSync(root, { recursive: true });
});

describe.each(BROWSERS)('in %s', (_, launch) => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  /** Runs the body of an async function in a page, where `load` imports a file of dist. */
  async function inPage(body) {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/empty.html`);
    const load = '(path) => import(`/node_modules/solidhit/dist/${path}index.js`)';
    return page.evaluate(`(async (load) => { ${body} })(${load})`).finally(() => page.close());
  }

  it('reads every format that needs no peer, for the same core', async () => {
    const geometries = geometry('g', brick.vertices, polylist(brick.faces));
    const files = [
      gzipSync(Buffer.from(objText([{ ...brick, name: 'Tür \x80' }]), 'latin1')),
      package3mf(modelXml(meshObject(1, brick))),
      Buffer.from(collada({ geometries })),
      await compressedGlb(box(), 'draco'),
      await compressedGlb(box(), 'meshopt'),
    ];
    const results = await inPage(`
    const [core, { loadModel }] = await Promise.all([load(''), load('io/')]);
    const read = async (bytes) => {
      const [{ name, mesh, pose }] = (await loadModel(new Uint8Array(bytes))).parts;
      return [name, core.containsPoint(core.triangleMesh(mesh), pose, [0.2, 0.2, 0.2])];
    };
    const refused = read([]).catch((error) => error instanceof core.SolidhitError);
    return Promise.all([...${JSON.stringify(files.map((file) => [...file]))}.map(read), refused]);`);
    const names = ['Tür €', 'brick', 'part', 'draco', 'meshopt'];
    expect(results).toEqual([...names.map((name) => [name, true]), true]);
  });

  it('reads a robot, and loads the clash check', async () => {
    const results = await inPage(`
    const [{ loadRobot }, { findClashes }] = await Promise.all([load('robot/'), load('clash/')]);
    const robot = await loadRobot('<robot name="arm"><link name="base"/></robot>');
    return [robot.name, typeof findClashes];`);
    expect(results).toEqual(['arm', 'function']);
  });

  it.each([
    ['a.ifc', ifcText([{ name: 'wall' }]), 'wall'],
    ['a.step', stepText(PIN), 'pin'],
  ])("reads %s in the manual's page", async (name, text, part) => {
    const manual = readFileSync(join(checkout, 'docs/files.md'), 'utf8');
    const [, html] = /## With no bundler[^]*?```html\n([^]*?)```/.exec(manual);
    writeFileSync(join(root, 'index.html'), `<!doctype html>${html}`);
    const page = await browser.newPage();
    await page.goto(`${server.origin}/index.html`);
    const shown = await page.evaluate(`new Promise((resolve) => {
    const [input, output] = ['input', 'output'].map((tag) => document.querySelector(tag));
    new MutationObserver(() => resolve(output.textContent)).observe(output, { childList: true });
    const chosen = new DataTransfer();
    chosen.items.add(new File([${JSON.stringify(text)}], '${name}'));
    input.files = chosen.files;
    input.dispatchEvent(new Event('change'));
  })`);
    expect(shown).toBe(part);
    await page.close();
  });
});
