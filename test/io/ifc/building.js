import { ifcText } from '../cad/files.js';

/**
 * An IFC file of boxes and their relationships. `elements` maps a key to a type, and each of `more`
 * is an entity's type and what follows its GlobalId and history, under its key. `@key` refers to
 * either, and a key is the entity's GlobalId. An element is named by its key in upper case.
 */
export function building(elements, more = {}, schema = 'IFC4') {
  const keys = Object.keys(elements);
  const boxes = keys.map((key, i) => ({
    type: elements[key],
    name: key.toUpperCase(),
    at: [5 * i, 0, 0],
  }));
  const references = new Map(Object.keys(more).map((key, i) => [key, `#${9000 + i}`]));
  const text = ifcText(boxes).replace(/(#\d+)=(\w+)\('id(\d+)'/g, (_, reference, type, i) => {
    references.set(keys[i], reference);
    return `${reference}=${type}('${keys[i]}'`;
  });
  const lines = Object.entries(more).map(([key, [type, rest]]) => {
    const resolved = rest.replace(/@(\w+)/g, (_, other) => references.get(other) ?? '#8999');
    return `${references.get(key)}=${type}('${key}',$,${resolved});\n`;
  });
  return text
    .replace("'IFC4'", `'${schema}'`)
    .replace(/ENDSEC;\nEND-ISO/, (end) => lines.join('') + end);
}

const list = (keys) => `(${keys.map((key) => `@${key}`)})`;

/** A product with no shape, or a group. */
export const named = (type, name) => [type, `'${name}',$,$,$,$,$,$`];

export const aggregates = (whole, ...parts) => ['IFCRELAGGREGATES', `$,$,@${whole},${list(parts)}`];
export const nests = (whole, ...parts) => ['IFCRELNESTS', `$,$,@${whole},${list(parts)}`];
export const contains = (place, ...parts) => [
  'IFCRELCONTAINEDINSPATIALSTRUCTURE',
  `$,$,${list(parts)},@${place}`,
];
export const groups = (group, ...parts) => [
  'IFCRELASSIGNSTOGROUP',
  `$,$,${list(parts)},$,@${group}`,
];
export const voids = (host, opening) => ['IFCRELVOIDSELEMENT', `$,$,@${host},@${opening}`];
export const fills = (opening, filling) => ['IFCRELFILLSELEMENT', `$,$,@${opening},@${filling}`];
