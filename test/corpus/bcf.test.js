// BCF files against buildingSMART's schemas, by xmllint, and against a reader that is not ours.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import bcf21 from '@parametricos/bcf-js/dist/2.1/index.js';
import bcf30 from '@parametricos/bcf-js/dist/3.0/index.js';
import { unzipSync } from 'fflate';
import { writeBcf } from 'solidhit/clash';
import { describe, expect, it } from 'vitest';
import {
  awkwardReport,
  goneOf,
  ifcPart,
  pairOf,
  PNG,
  project,
  readTopics,
  reportOf,
  VERSIONS,
} from '../clash/bcf-files.js';
import { folderWith } from '../cli/run.js';
import { dataFolder, hasData } from '../support/data.js';
import { findProgram } from '../support/programs.js';

const SCHEMAS = {
  'bcf.version': 'version.xsd',
  'extensions.xml': 'extensions.xsd',
  '/markup.bcf': 'markup.xsd',
  '.bcfv': 'visinfo.xsd',
};

function expectValid(bytes, version) {
  const entries = Object.entries(unzipSync(bytes)).filter(([path]) => !/(\/|\.png)$/.test(path));
  const folder = folderWith(Object.fromEntries(entries));
  const xmllint = findProgram(['xmllint'], 'XMLLINT');
  let checked = 0;
  for (const [ending, schema] of Object.entries(SCHEMAS)) {
    const paths = entries.flatMap(([path]) => (path.endsWith(ending) ? path : []));
    if (paths.length === 0) continue;
    const args = ['--nonet', '--noout', '--schema', join(dataFolder, 'bcf', version, schema)];
    const run = spawnSync(xmllint, [...args, ...paths], { cwd: folder.path(''), encoding: 'utf8' });
    expect(run.stderr).toBe(paths.map((path) => `${path} validates\n`).join(''));
    checked += paths.length;
  }
  expect(checked).toBe(entries.length);
}

/** It logs an error instead of throwing, and then has no project. */
async function open(bytes, version) {
  const reader = new (version === '2.1' ? bcf21 : bcf30).BcfReader();
  // It seeks a colour's parts where 2.1 has them, and fails on the wrapper that the 3.0 schema demands.
  const { GetViewpoint } = reader.helpers;
  const unwrapped = (xml) =>
    xml.replace(/(<Color [^>]*>)\s*<Components>(.*?)<\/Components>/gs, '$1$2');
  reader.helpers = { ...reader.helpers, GetViewpoint: (xml) => GetViewpoint(unwrapped(xml)) };
  await reader.read(new Uint8Array(bytes));
  expect(reader.project).toBeDefined();
  return reader.markups;
}

describe.skipIf(!hasData).each(VERSIONS)('BCF %s', (version) => {
  it('is valid with awkward text, and with no topics', async () => {
    for (const report of [awkwardReport(), reportOf([])]) {
      const bytes = writeBcf(report, { version, author: '<a>&\0' });
      expectValid(bytes, version);
      expect(await open(bytes, version)).toHaveLength(report.groups.length);
    }
  });

  it('is valid with snapshots, comments, closed topics and several viewpoints', async () => {
    const parts = Array.from({ length: 502 }, (_, i) => ifcPart(i));
    const row = parts.slice(1).map((_, i) => pairOf(0, i + 1, { status: 'active' }));
    const report = reportOf(parts, row, [pairOf(1, 2, { status: 'accepted', note: 'Sleeved' })]);
    const snapshots = new Map([['g1', PNG]]);
    const bytes = writeBcf({ ...report, resolved: [goneOf(2, 3, 'g2')] }, { version, snapshots });
    expectValid(bytes, version);
    const markups = await open(bytes, version);
    expect(markups.map(({ topic, viewpoints }) => [topic.topic_status, viewpoints.length])).toEqual(
      [
        ['Open', 2],
        ['Closed', 1],
        ['Closed', 1],
      ],
    );
    expect(markups[1].topic.comments[0].comment).toContain('Sleeved');
    expect(await markups[1].viewpoints[0].getSnapshot()).toBe(Buffer.from(PNG).toString('base64'));
  });

  it("takes a building's clashes to a reader, and closes their topics after the revision", async () => {
    const folder = folderWith();
    const building = (name) => join(dataFolder, 'buildings', `${name}.ifc`);
    async function check(floors, ...options) {
      const files = [floors, 'walls'].map(building);
      const bcf = ['--bcf', 'out.bcf', '--bcf-version', version];
      const run = await folder.run(
        'clash',
        ...files,
        '--between-files',
        '--json',
        ...bcf,
        ...options,
      );
      const bytes = readFileSync(folder.path('out.bcf'));
      expectValid(bytes, version);
      return { json: run.stdout, bytes, markups: await open(bytes, version) };
    }

    const before = await check('floors-before');
    const { parts, pairs, groups } = JSON.parse(before.json);
    const views = readTopics(before.bytes).map(({ views }) => views[0]);
    expect(groups.length).toBeGreaterThan(0);
    expect(before.markups).toHaveLength(groups.length);
    for (const [i, group] of groups.entries()) {
      const { topic, viewpoints } = before.markups[i];
      const members = group.pairs.map((index) => pairs[index]);
      const ids = new Set(members.flatMap(({ a, b }) => [parts[a].id, parts[b].id]));
      expect(topic.title).toBe(group.title);
      expect(new Set(viewpoints[0].components.selection.map((each) => each.ifc_guid))).toEqual(ids);
      const inMetres = members[0].point.map((mm) => mm / 1000);
      const { x, y, range } = project(views[i], inMetres);
      expect(Math.hypot(x, y)).toBeLessThan(1e-9);
      expect(range).toBeGreaterThan(0.99);
    }

    writeFileSync(folder.path('before.json'), before.json);
    const after = await check('floors-after', '--baseline', 'before.json');
    expect(after.markups.map(({ topic }) => [topic.guid, topic.topic_status]).sort()).toEqual(
      before.markups.map(({ topic }) => [topic.guid, 'Closed']).sort(),
    );
  });
});
