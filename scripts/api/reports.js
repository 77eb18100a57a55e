import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { root } from '../root.js';
import { subpaths } from './subpaths.js';

/** Stands for Symbol.dispose, which some engines lack. */
const DISPOSE = 'DISPOSE';

const HEARD = { logLevel: ExtractorLogLevel.Warning, addToApiReportFile: false };

/**
 * @param {(typeof subpaths)[number]} subpath
 * @param {string} folder
 */
function configure({ fileName, types }, folder) {
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(root, 'package.json'),
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { tsconfigFilePath: join(root, 'tsconfig.json') },
      apiReport: {
        enabled: true,
        reportFileName: fileName,
        reportFolder: folder,
        reportTempFolder: folder,
      },
      messages: {
        extractorMessageReporting: { 'ae-forgotten-export': HEARD, 'ae-undocumented': HEARD },
      },
    },
  });
}

/**
 * Writes a report for each subpath. Returns the faults found: a public symbol with no comment, or a
 * type that a signature names and no subpath exports.
 * @param {string} folder
 */
export function writeReports(folder) {
  mkdirSync(folder, { recursive: true });
  const configs = subpaths.map((subpath) => configure(subpath, folder));
  const compilerState = CompilerState.create(configs[0], {
    additionalEntryPoints: subpaths.map(({ types }) => types),
  });
  /** @type {import('@microsoft/api-extractor').ExtractorMessage[]} */
  const warnings = [];
  const exported = new Set([DISPOSE]);
  for (const [i, config] of configs.entries()) {
    Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback(message) {
        message.handled = true;
        const isHeard = ['warning', 'error'].includes(message.logLevel);
        if (isHeard && message.category !== 'console') warnings.push(message);
      },
    });
    const path = join(folder, `${subpaths[i].fileName}.api.md`);
    const report = readFileSync(path, 'utf8');
    for (const [, name] of report.matchAll(/^export \w+ (\w+)/gm)) exported.add(name);
    writeFileSync(path, report.replace(/"solidhit"/, `"${subpaths[i].specifier}"`));
  }
  const isExportedElsewhere = (/** @type {string} */ text) =>
    exported.has(/"(\w+?)(_\d)?"/.exec(text)?.[1] ?? '');
  return warnings
    .filter(
      ({ messageId, text }) => !(messageId === 'ae-forgotten-export' && isExportedElsewhere(text)),
    )
    .map((warning) => warning.formatMessageWithLocation(root));
}
