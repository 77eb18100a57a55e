import { extended } from './step-turned.js';

const quoted = (text) => `'${text.replaceAll('\\', '\\\\')}'`;
const documentFile = (add, name) =>
  add(`DOCUMENT_FILE(${quoted(name)},'','',${add("DOCUMENT_TYPE('')")},'',$)`);
const located = (add, document, name, source) => {
  const place = add(`EXTERNAL_SOURCE(IDENTIFIER(${quoted(source)}))`);
  add(`APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT(${quoted(name)},$,${place},(${document}))`);
  return document;
};
const refer = (add, document, { definition }) =>
  void add(`APPLIED_DOCUMENT_REFERENCE(${document},'',(${definition}))`);

/** The ways in which writers say that a product's shape is at `path`. */
export const STYLES = {
  'a document file': (add, path, product) => refer(add, documentFile(add, path), product),
  'a name and its folder': (add, path, product) => {
    const [, folder, name] = /(?:(.*)\/)?(.*)/.exec(path);
    refer(add, located(add, documentFile(add, '17'), name, folder ?? ''), product);
  },
  'a source alone': (add, path, product) =>
    refer(add, located(add, documentFile(add, '17'), '', path), product),
  'an external definition': (add, path, { shape }) => {
    const property = add(
      `PROPERTY_DEFINITION('external definition','',${documentFile(add, path)})`,
    );
    add(`PROPERTY_DEFINITION_REPRESENTATION(${property},${shape})`);
  },
  'a managed document': (add, path, product) => {
    const version = add(`PRODUCT_DEFINITION_FORMATION('','',${add("PRODUCT('doc','doc','',())")})`);
    const stage = add("PRODUCT_DEFINITION_CONTEXT('digital document definition',$,'')");
    const files = documentFile(add, path);
    add(`PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS('','',${version},${stage},(${files}))`);
    const document = add("DOCUMENT('','','',$)");
    add(`DOCUMENT_PRODUCT_EQUIVALENCE('equivalence',$,${document},${version})`);
    refer(add, document, product);
  },
  'associated documents, as in AP203': (add, path, { definition }, text) =>
    text.replace(
      new RegExp(`^(${definition}=PRODUCT_DEFINITION)(.*)\\);`, 'm'),
      `$1_WITH_ASSOCIATED_DOCUMENTS$2,(${add(`DOCUMENT('',${quoted(path)},'',$)`)}));`,
    ),
};

/** The text, with each product that `paths` names referred to that file. */
export const referring = (text, paths, style = 'a document file') =>
  Object.entries(paths).reduce((whole, [name, path]) => {
    const rest = whole.slice(whole.indexOf(`PRODUCT('${name}'`));
    const [definition, shape] = ['PRODUCT_DEFINITION', 'SHAPE_REPRESENTATION'].map(
      (type) => new RegExp(`(#\\d+)=${type}\\(`).exec(rest)[1],
    );
    return extended(whole, (add) => STYLES[style](add, path, { definition, shape }, whole));
  }, text);
