import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { idOf, textOf, type Value } from '../cad/parameters.js';
import { listOf } from './entities.js';

const PAPERWORK =
  /\.(pdf|dwg|dxf|drw|idw|slddrw|catdrawing|docx?|xlsx?|pptx?|txt|rtf|csv|html?|png|jpe?g|tiff?|bmp|gif|svg)\s*$/i;
const STEP_FILE = /\.(ste?p|stpz|p21)\s*$/i;

/** For each product definition, the name of a file that it refers to and that may hold a shape. */
export function readExternalFiles(file: ExchangeFile): Map<number | undefined, string> {
  const locations = new Map<number | undefined, string>();
  for (const { parameters } of file.ofType('APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT')) {
    for (const item of listOf(parameters[3])) locations.set(idOf(item), textOf(parameters[0]));
  }
  const found = new Map<number | undefined, string>();
  const note = (document: Entity | undefined, product: Value): void => {
    if (!document) return;
    const names = [locations.get(document.id), ...document.parameters.slice(0, 2)]
      .map(textOf)
      .filter((name) => name.trim());
    // A plain DOCUMENT is usually a standard or a specification.
    const isModel =
      names.some((name) => STEP_FILE.test(name)) ||
      (document.type === 'DOCUMENT_FILE' && !names.some((name) => PAPERWORK.test(name)));
    if (isModel) found.set(idOf(product), names[0] ?? '');
  };
  for (const type of ['APPLIED_DOCUMENT_REFERENCE', 'CC_DESIGN_SPECIFICATION_REFERENCE']) {
    for (const { parameters } of file.ofType(type)) {
      for (const product of listOf(parameters[2])) note(file.follow(parameters[0]), product);
    }
  }
  for (const { id, parameters } of file.ofType('PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS')) {
    for (const document of file.followAll(parameters[4])) note(document, { id });
  }
  return found;
}
