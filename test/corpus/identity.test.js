import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { IfcAPI, LogLevel } from 'web-ifc';
import { loadModel } from '../../src/io/index.ts';
import { dataFolder, hasData } from '../support/data.js';

const BUILDINGS = ['balconies', 'floors-before', 'floors-after', 'partitions-1', 'steel', 'walls'];
const FILES = [...BUILDINGS.map((name) => `buildings/${name}.ifc`), 'models/ifc/haus.ifc'];

const PLACES = /^Ifc(Project|Site|Building|BuildingStorey|Space)$/;

const read = (path) => readFileSync(join(dataFolder, path));

/** By GlobalId, from web-ifc's own parser and its own tree of the building. */
async function expectedOf(bytes) {
  const api = new IfcAPI();
  await api.Init();
  api.SetLogLevel(LogLevel.LOG_LEVEL_OFF);
  const model = api.OpenModel(bytes);
  const line = (id) => api.GetLine(model, id);
  const all = (type) => [...api.GetLineIDsWithType(model, api.GetTypeCodeFromName(type))].map(line);
  const voids = all('IFCRELVOIDSELEMENT');
  const hosts = new Map(
    all('IFCRELFILLSELEMENT').map((fill) => {
      const opening = fill.RelatingOpeningElement.value;
      const cut = voids.find((each) => each.RelatedOpeningElement.value === opening);
      return [fill.RelatedBuildingElement.value, line(cut.RelatingBuildingElement.value)];
    }),
  );

  const expected = new Map();
  const visit = ({ expressID, children }, around) => {
    const own = line(expressID);
    const [id, name] = [own.GlobalId.value, own.Name?.value || undefined];
    const type = api.GetNameFromTypeCode(own.type);
    expected.set(id, { id, type, ...around, host: hosts.get(expressID)?.GlobalId.value });
    const storey = type === 'IfcBuildingStorey' ? name : around.storey;
    const assembly = !PLACES.test(type) && { parent: id, parentName: name };
    for (const child of children) visit(child, { storey, ...assembly });
  };
  visit(await api.properties.getSpatialStructure(model), {});
  api.CloseModel(model);
  return expected;
}

describe.skipIf(!hasData)('real buildings', () => {
  test.each(FILES)('the parts of %s are what web-ifc says', async (path) => {
    const [{ parts }, expected] = [await loadModel(read(path)), await expectedOf(read(path))];
    for (const { id, type, storey, parent, parentName, host } of parts) {
      expect({ id, type, storey, parent, parentName, host }).toEqual(expected.get(id));
    }
    expect(new Set(parts.map(({ id }) => id)).size).toBe(parts.length);
  });
});
