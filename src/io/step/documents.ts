// External references: the ways in which a product says that its shape is in another file.
import { addToGroup } from '../../math/grouping.js';
import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { idOf, textOf, type Value } from '../cad/parameters.js';
import { listOf } from './entities.js';

const PAPERWORK =
  /\.(pdf|dwg|dxf|drw|idw|slddrw|catdrawing|docx?|xlsx?|pptx?|txt|rtf|csv|html?|png|jpe?g|tiff?|bmp|gif|svg)$/i;
export const STEP_FILE = /\.(ste?p|stpz|p21)(\.gz)?$/i;

type Id = number | undefined;

/**
 * For each product definition, the paths at which a file with its shape may be, likeliest first.
 * Writers disagree on which attribute holds the name, and on whether another holds its folder.
 */
export function readExternalFiles(file: ExchangeFile): Map<Id, string[]> {
  const locations = readLocations(file);
  const found = new Map<Id, string[]>();
  const note = (document: Entity, product: Id): void => {
    const own = document.parameters.slice(0, 3).map((value) => textOf(value).trim());
    const names = [...(locations.get(document.id) ?? []), ...own].filter(Boolean);
    const paths = names.filter((name) => STEP_FILE.test(name));
    // A plain DOCUMENT is usually a standard or a specification.
    const isModel =
      document.type === 'DOCUMENT_FILE' && !names.some((name) => PAPERWORK.test(name));
    if (paths.length === 0 && isModel) paths.push(names[0] ?? '');
    for (const path of paths) addToGroup(found, product, path);
  };

  const versions = new Map<Id, Entity[]>();
  for (const { id, parameters } of file.ofType('PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS')) {
    for (const document of file.followAll(parameters[4])) {
      note(document, id);
      addToGroup(versions, idOf(parameters[2]), document);
    }
  }
  // A managed document is a product of its own, whose version has the files.
  const managed = new Map<Id, Entity[] | undefined>();
  for (const { parameters } of file.ofType('DOCUMENT_PRODUCT_EQUIVALENCE')) {
    const version = file.follow(parameters[3]);
    const isDefinition = version?.type === 'PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS';
    managed.set(
      idOf(parameters[2]),
      versions.get(isDefinition ? idOf(version.parameters[2]) : version?.id),
    );
  }
  for (const type of ['APPLIED_DOCUMENT_REFERENCE', 'CC_DESIGN_SPECIFICATION_REFERENCE']) {
    for (const { parameters } of file.ofType(type)) {
      const documents = managed.get(idOf(parameters[0])) ?? file.followAll([parameters[0]]);
      for (const product of listOf(parameters[2])) {
        for (const document of documents) note(document, idOf(product));
      }
    }
  }

  const definedIn = new Map<Id, Entity>();
  const subjectOf = (property: Value): Entity | undefined =>
    file.follow(file.follow(property)?.parameters[2]);
  if (file.idsOfType('DOCUMENT_FILE').length === 0) return found;
  for (const { parameters } of file.ofType('PROPERTY_DEFINITION_REPRESENTATION')) {
    const subject = subjectOf(parameters[0]);
    if (subject?.type === 'DOCUMENT_FILE') definedIn.set(idOf(parameters[1]), subject);
  }
  for (const { parameters } of file.ofType('SHAPE_DEFINITION_REPRESENTATION')) {
    const document = definedIn.get(idOf(parameters[1]));
    if (document) note(document, subjectOf(parameters[0])?.id);
  }
  return found;
}

/** Where each document is said to be kept. */
function readLocations(file: ExchangeFile): Map<Id, string[]> {
  const locations = new Map<Id, string[]>();
  for (const { parameters } of file.ofType('APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT')) {
    const name = textOf(parameters[0]).trim();
    const source = textOf([file.follow(parameters[2])?.parameters[0]].flat()[0]).trim();
    const isFolder = source && name && !STEP_FILE.test(source);
    const paths = isFolder ? [`${source}/${name}`, name] : [name, source];
    for (const item of listOf(parameters[3])) {
      for (const path of paths) addToGroup(locations, idOf(item), path);
    }
  }
  return locations;
}
