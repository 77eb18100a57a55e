// What each element is, and where it belongs. Relationships are followed downwards and each product
// is met once, so cycles and deep nesting cost nothing.
import { describe } from '../../math/errors.js';
import { addToGroup } from '../../math/grouping.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { textOf } from '../cad/parameters.js';
import type { ReadContext } from '../context.js';
import { identityOf } from '../identity.js';
import type { PartIdentity } from '../types.js';
import type { Classes } from './classes.js';
import { GLOBAL_ID, NAME, type Pair, pairsOf, type Relations } from './products.js';

/** Of an IfcBuildingStorey. */
const STOREY_LONG_NAME = 7;
/** Of an IfcDistributionSystem. */
const SYSTEM_LONG_NAME = 5;

const PLACES = ['IfcSpatialElement', 'IfcSpatialStructureElement', 'IfcProject'];
/** They derive from IfcSystem, but group spaces and idealised members. */
const NOT_SYSTEMS = ['IfcZone', 'IfcStructuralAnalysisModel'];

const GROUPINGS = ['IFCRELASSIGNSTOGROUP', 'IFCRELASSIGNSTOGROUPBYFACTOR'];
/** What is fixed to an element or a space is on its storey, unless the file names another. */
const ATTACHMENTS = [
  'IFCRELCOVERSBLDGELEMENTS',
  'IFCRELCOVERSSPACES',
  'IFCRELPROJECTSELEMENT',
  'IFCRELADHERESTOELEMENT',
];

interface Building {
  file: ExchangeFile;
  relations: Relations;
  classes: Classes;
}

/** The identity of each element, in their order. */
export function identifyElements(
  elements: Entity[],
  building: Building,
  context: ReadContext,
): PartIdentity[] {
  const { file, relations, classes } = building;
  // An aggregation comes last, so that it wins where a part is nested too.
  const decompositions = [...pairsOf(file, 'IFCRELNESTS', 4, 5), ...relations.aggregates].filter(
    ([whole, part]) => whole !== part,
  );
  const isPlace = (id: number): boolean => classes.is(file.typeOf(id), ...PLACES);
  const assemblies = decompositions.filter(([whole]) => !isPlace(whole));
  const fillings = readFillings(building);

  const parents = byRelated(assemblies);
  const hosts = handDown(byRelated(fillings), assemblies);
  const storeys = readStoreys(file, [
    [...relations.contained, ...decompositions.filter(([whole]) => isPlace(whole))],
    assemblies,
    [...fillings, ...ATTACHMENTS.flatMap((type) => pairsOf(file, type, 4, 5))],
  ]);
  const systems = readSystems(building, assemblies);
  const assemblyTypes = readAssemblyTypes(
    building,
    relations.aggregates.filter(([whole, part]) => whole !== part && !isPlace(whole)),
  );

  const products = new Map<number | undefined, Entity>(elements.map((each) => [each.id, each]));
  for (const id of new Set([...parents.values(), ...hosts.values()])) {
    const entity = products.get(id) ?? file.entity(id);
    if (entity) products.set(id, entity);
  }
  const repeated = repeatedIds(products.values(), context);
  // A repeated id would make two assemblies pass for one, and excuse the clashes between them.
  const referenceTo = (id: number | undefined): string => {
    const globalId = globalIdOf(products.get(id));
    return repeated.has(globalId) ? '' : globalId;
  };

  return elements.map((element) =>
    identityOf({
      id: globalIdOf(element),
      ...classes.of(element.type),
      assemblyTypes: assemblyTypes.get(element.id),
      storey: storeys.get(element.id),
      systems: systems.get(element.id),
      parent: referenceTo(parents.get(element.id)),
      parentName: textOf(products.get(parents.get(element.id))?.parameters[NAME]),
      host: referenceTo(hosts.get(element.id)),
    }),
  );
}

const globalIdOf = (product: Entity | undefined): string => textOf(product?.parameters[GLOBAL_ID]);

const byRelated = (pairs: Pair[]): Map<number, number> =>
  new Map(pairs.map(([relating, related]) => [related, relating]));

function byRelating(pairs: Pair[]): Map<number, number[]> {
  const groups = new Map<number, number[]>();
  for (const [relating, related] of pairs) addToGroup(groups, relating, related);
  return groups;
}

/** Gives each product that has no value that of the nearest one above it. */
function handDown<Value>(values: Map<number, Value>, pairs: Pair[]): Map<number, Value> {
  const below = byRelating(pairs);
  for (const [id, value] of values) {
    for (const other of below.get(id) ?? []) if (!values.has(other)) values.set(other, value);
  }
  return values;
}

/** For each piece, the classes of all that it is aggregated into, nearest first. */
function readAssemblyTypes({ file, classes }: Building, pairs: Pair[]): Map<number, string[]> {
  const parents = byRelated(pairs);
  const below = byRelating(pairs);
  const found = new Map<number, string[]>();
  const queue = [...below.keys()].filter((whole) => !parents.has(whole));
  for (const whole of queue) {
    const { type, supertypes } = classes.of(file.typeOf(whole) ?? '');
    // Names that no schema has are left out, so a list cannot grow with the file.
    const own = supertypes.length > 0 ? [type, ...supertypes] : [];
    const types = [...new Set([...own, ...(found.get(whole) ?? [])])];
    for (const piece of below.get(whole) ?? []) {
      if (parents.get(piece) !== whole || found.has(piece)) continue;
      found.set(piece, types);
      if (below.has(piece)) queue.push(piece);
    }
  }
  return found;
}

/** Elements, and what fills their openings. */
function readFillings({ file, relations }: Building): Pair[] {
  const voided = byRelated(relations.voids);
  return pairsOf(file, 'IFCRELFILLSELEMENT', 4, 5).flatMap(([opening, filling]): Pair[] => {
    const host = voided.get(opening);
    return host === undefined || host === filling ? [] : [[host, filling]];
  });
}

/** `routes` lead down from a storey. A later one counts only for what the earlier do not reach. */
function readStoreys(file: ExchangeFile, routes: Pair[][]): Map<number, string> {
  const storeys = new Map<number, string>();
  for (const { id, parameters } of file.ofType('IFCBUILDINGSTOREY')) {
    storeys.set(id, textOf(parameters[NAME]) || textOf(parameters[STOREY_LONG_NAME]));
  }
  routes.forEach((_, i) => handDown(storeys, routes.slice(0, i + 1).flat()));
  return storeys;
}

/** Each product's, in order of name. The members of a subsystem are also those of its system. */
function readSystems({ file, classes }: Building, assemblies: Pair[]): Map<number, string[]> {
  const memberships = GROUPINGS.flatMap((type) => pairsOf(file, type, 6, 4));
  const below = byRelating([...memberships, ...assemblies]);
  const byName = new Map<string, number[]>();
  for (const id of below.keys()) {
    const type = file.typeOf(id);
    if (!classes.is(type, 'IfcSystem') || classes.is(type, ...NOT_SYSTEMS)) continue;
    const parameters = file.entity(id)?.parameters ?? [];
    const longName = classes.is(type, 'IfcDistributionSystem') ? parameters[SYSTEM_LONG_NAME] : '';
    const name = textOf(parameters[NAME]) || textOf(longName);
    if (name) addToGroup(byName, name, id);
  }
  const systems = new Map<number, string[]>();
  for (const name of [...byName.keys()].sort()) {
    const members = new Set(byName.get(name));
    for (const id of members) {
      addToGroup(systems, id, name);
      for (const member of below.get(id) ?? []) members.add(member);
    }
  }
  return systems;
}

function repeatedIds(products: Iterable<Entity>, context: ReadContext): Set<string> {
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const product of products) {
    const id = globalIdOf(product);
    if (id) (seen.has(id) ? repeated : seen).add(id);
  }
  if (repeated.size > 0) {
    const [first] = repeated;
    const verb = repeated.size > 1 ? `and ${repeated.size - 1} more each belong` : 'belongs';
    context.warn(`The GlobalId ${describe(first)} ${verb} to several elements.`);
  }
  return repeated;
}
