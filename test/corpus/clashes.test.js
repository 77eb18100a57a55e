import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findClashes } from 'solidhit/clash';
import { loadModel } from 'solidhit/io';
import { WorkerPool } from 'solidhit/workers';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { flip } from '../support/meshes.js';
import { dataFolder, hasData } from '../support/data.js';
import { readMesh } from './read.js';

/** The listed depths are sampled lower bounds, so a few "shallow" pairs may be deep. */
const MOST_DISAGREEMENTS = 0.02;

const read = (file) => readFileSync(join(dataFolder, 'models', file));
const models = hasData ? Object.entries(JSON.parse(read('clashes.json')).models) : [];
const keyOf = ({ a, b }) => `${Math.min(a, b)} ${Math.max(a, b)}`;

describe.skipIf(!hasData)('clash checks', () => {
  describe.each(models)('%s', (file, expected) => {
    const { epsilon, pairs, nearMisses, contained } = expected;
    let nodes, report, found;

    beforeAll(async () => {
      const { parts } = await loadModel(read(file), { name: file });
      nodes = parts.map((part) => part.node);
      report = await findClashes(parts, { tolerance: epsilon });
      found = new Map(report.pairs.map((p) => [keyOf({ a: nodes[p.a], b: nodes[p.b] }), p]));
    });

    test('has its parts, and the closed ones are solids', () => {
      expect(report.parts).toHaveLength(expected.parts.length);
      for (const { node, triangles, closed } of expected.parts) {
        expect(report.parts[nodes.indexOf(node)]).toMatchObject(
          closed ? { triangles, solid: true } : { triangles },
        );
      }
    });

    test('misses no pair and invents none', () => {
      const required = [...pairs, ...contained].map(keyOf);
      const allowed = new Set([...required, ...nearMisses.map(keyOf)]);
      expect(report.untested).toEqual([]);
      expect(required.filter((key) => !found.has(key))).toEqual([]);
      expect([...found.keys()].filter((key) => !allowed.has(key))).toEqual([]);
    });

    test('has the same report on a pool', async () => {
      const pool = new WorkerPool({ threads: 2 });
      onTestFinished(() => pool.dispose());
      const { parts } = await loadModel(read(file));
      expect(await findClashes(parts, { tolerance: epsilon, pool })).toEqual(report);
    });

    test('tells clashes from touching pairs', () => {
      const isClear = ({ depth }) => depth > 2 * epsilon || depth < epsilon / 2;
      const disagreements = pairs
        .filter(isClear)
        .map((pair) => ({ listed: pair, found: found.get(keyOf(pair)) }))
        .filter(({ listed, found }) => (found?.relation === 'touching') !== listed.depth < epsilon);
      expect(disagreements.length, JSON.stringify(disagreements)).toBeLessThanOrEqual(
        MOST_DISAGREEMENTS * pairs.length,
      );
    });
  });

  test.each(['bunny-69k', 'dragon-11k', 'dragon-200k', 'fandisk', 'spot'])(
    '%s is a solid, even inside out',
    async (name) => {
      const { parts } = await findClashes([{ mesh: flip(readMesh(name)) }]);
      expect(parts[0].solid).toBe(true);
    },
  );
});
