import { join } from 'node:path';
import { Application, PageEvent } from 'typedoc';
import { root } from '../root.js';
import { subpaths } from './subpaths.js';

const LONGEST_SIGNATURE = 110;

/** @type {import('typedoc').TypeDocOptions & import('typedoc-plugin-markdown').PluginOptions} */
const OPTIONS = {
  name: 'API reference',
  plugin: ['typedoc-plugin-markdown'],
  entryPoints: subpaths.map(({ types }) => types),
  tsconfig: join(root, 'scripts/api/tsconfig.json'),
  skipErrorChecking: true,
  readme: 'none',
  router: 'module',
  logLevel: 'Warn',
  disableSources: true,
  excludeExternals: true,
  sort: ['source-order'],
  sortEntryPoints: false,
  groupOrder: ['Functions', 'Classes', 'Properties', 'Constructors', '*'],
  hidePageHeader: true,
  hideBreadcrumbs: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  flattenOutputFiles: true,
  parametersFormat: 'table',
  interfacePropertiesFormat: 'table',
  classPropertiesFormat: 'table',
  typeDeclarationFormat: 'table',
  propertyMembersFormat: 'table',
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideSources: true },
};

/** Sections that only repeat the signature above them. */
const REPEATS =
  /^#+ (Returns|Implements|Implementation of|Inherited from|Overrides|Extended by|Type Parameters)\n/;

/** Headings that say no more than the table or the members below them. */
const LABELS =
  /^#+ (Parameters|Properties|Constructors|Methods|Accessors|Get Signature|Type Declaration)\n\n/;

/**
 * The rows of a table of parameters that have a description, which are the options.
 * @param {string} section
 */
function keepOptions(section) {
  const options = section.match(/^\| `\w+\.\w.*(?<! - \|)$/gm);
  if (!options || !section.includes('| Description |')) return '';
  return ['| Option | Type | Description |', '| --- | --- | --- |', ...options, '\n'].join('\n');
}

/**
 * A signature on one line or, if that is too long, with a line for each parameter or alternative.
 * @param {string} code
 */
function reflow(code) {
  const squeeze = (/** @type {string} */ text) => text.replace(/\s+/g, ' ').replace('; }', ' }');
  const short = code.replace(/\{[^{}]*\}/g, squeeze).replace(/^ +/gm, '  ');
  const line = squeeze(short.replace(/\(\n\s*/g, '(').replace(/\n\)/g, ')')).replace(
    /([:=]) \|/,
    '$1',
  );
  return line.length <= LONGEST_SIGNATURE ? line : short;
}

/**
 * Drops what the plugin says twice.
 * @param {string} page
 */
function condense(page) {
  return page
    .replaceAll('***\n\n', '')
    .split(/^(?=#)/m)
    .filter((section) => !REPEATS.test(section))
    .map((section) => (/^#+ Parameters\n/.test(section) ? keepOptions(section) : section))
    .map((section) => section.replace(LABELS, '').replace(/^#####/, '####'))
    .join('')
    .replace(/(?<=```ts\n)[^`]+(?=\n```)/g, reflow)
    .replace(/^#+ Extends\n\n- /gm, 'Extends ')
    .replace(/<a id="property-[\w-]+"><\/a> /g, '')
    .replace(/ +$/gm, '')
    .trimEnd()
    .concat('\n');
}

/**
 * Writes a page for each subpath, and an index.
 * @param {string} folder
 */
export async function writeReference(folder) {
  const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out: folder }, []);
  const project = await app.convert();
  if (!project) throw new Error('TypeDoc could not read the declarations. Build them first.');
  for (const module of project.children ?? []) {
    module.name = module.name === 'index' ? 'solidhit' : `solidhit/${module.name}`;
    // Exports go by name, while their members keep the order of the source.
    for (const { children } of module.groups ?? [])
      children.sort((a, b) => a.name.localeCompare(b.name, 'en'));
  }
  app.renderer.on(PageEvent.END, (page) => void (page.contents = condense(page.contents ?? '')));
  await app.generateOutputs(project);
}
