import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import {
  addIgnoreRule,
  addPackage,
  parseBytes,
  parseCount,
  parseLength,
  parseOutputPath,
  parseSeed,
  parseThreads,
  parseUnit,
} from './arguments.js';
import type { ClashOptions } from './clash.js';
import { CLASH_HELP, FORMATS, INFO_HELP, PROGRAM_HELP, ROBOT_HELP } from './help.js';
import type { InfoOptions } from './info.js';
import { STDOUT } from './json-flag.js';
import type { RobotOptions } from './robot.js';
import { writeLines } from './terminal.js';

/** Each command is imported when it runs, so that help and usage errors load no geometry code. */
export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('solidhit')
    .description('Finds the parts of a 3D model that clash, and checks robots for collisions.')
    .version(version)
    .addHelpText('after', PROGRAM_HELP)
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.')
    // Usage errors quote arguments, and those may be file names that a shell expanded.
    .configureOutput({
      outputError: (text) => writeLines(process.stderr, text.trimEnd().split('\n')),
    });
  addLimits(defineClash(program.command('clash')));
  addLimits(defineInfo(program.command('info')));
  addLimits(defineRobot(program.command('robot')));
  return program;
}

function defineClash(command: Command): Command {
  return command
    .summary('list the parts that clash, worst first')
    .description('List the parts that clash, within and across files, worst first.')
    .usage('<file...> [options]')
    .argument('<file...>', FORMATS)
    .optionsGroup('What to check:')
    .option(
      '--against <file...>',
      'check only pairs with one part in these files and one in those named before it',
    )
    .option('--between-files', 'check only pairs whose parts are in different files')
    .option('--rules <file>', 'sets of parts and the checks between them, in YAML or JSON')
    .option('--baseline <file>', 'an earlier JSON report; only what is new since then fails')
    .option(
      '--tolerance <length>',
      "gaps and overlaps up to this count as touching (default: each pair's own, 1/10,000 of the smaller part and at most 1 mm)",
      parseLength,
    )
    .option(
      '--clearance <length>',
      'also fail parts that are apart by less than this and, with --against, those that touch',
      parseLength,
    )
    .option(
      '--ignore <pattern>',
      'skip parts whose name matches, with * and ? as wildcards, or only the pairs "A vs B"; can be repeated',
      addIgnoreRule,
    )
    .option(
      '--keep-coordinates',
      'do not apply the units, up axes and map conversions that files declare',
    )
    .optionsGroup('Output:')
    .option('--all', 'list every fault in the table, not just the first ten groups')
    .option('--touching', 'list every fault and every touching pair')
    .option(
      '--json [file]',
      'print JSON instead of the table, or write it to a file named *.json',
      (path: string) => (path === STDOUT ? path : parseOutputPath(path)),
    )
    .option('--csv <file>', 'write the pairs for a spreadsheet', parseOutputPath)
    .option('--html <file>', 'write a page with a 3D view that works offline', parseOutputPath)
    .option('--bcf <file>', 'write a topic for each group, for BIM tools', parseOutputPath)
    .addOption(new Option('--bcf-version <version>', '2.1 unless given').choices(['2.1', '3.0']))
    .optionsGroup('Resources:')
    .option('--threads <count>', 'threads to use (default: by the size of the job)', parseThreads)
    .addHelpText('after', CLASH_HELP)
    .action(async (files: string[], options: ClashOptions) => {
      const { clash } = await import('./clash.js');
      await clash(files, options);
    });
}

function defineInfo(command: Command): Command {
  return command
    .summary("show a model's parts, size, units and defects")
    .description("Show a model's parts, size, units and defects.")
    .argument('<file>', FORMATS)
    .optionsGroup('Output:')
    .option('--json', 'print JSON instead of text')
    .addHelpText('after', INFO_HELP)
    .action(async (file: string, options: InfoOptions) => {
      const { info } = await import('./info.js');
      await info(file, options);
    });
}

function defineRobot(command: Command): Command {
  return command
    .summary("list a robot's colliding links, or check a path")
    .description("List a robot's joints and the links that can collide, or check a trajectory.")
    .usage('<urdf> [options]')
    .argument('<urdf>', 'the robot, with any xacro expanded')
    .optionsGroup('The robot:')
    .option('--srdf <file>', 'its SRDF, with the pairs that are not checked')
    .option('--package <name=dir>', 'the folder of package://name; can be repeated', addPackage)
    .optionsGroup('Pairs of links:')
    .option('--samples <count>', 'configurations to draw (default: 10k)', parseCount)
    .option('--seed <number>', 'for other samples (default: 1)', parseSeed)
    .option('--never', 'list the pairs that never collide in the table too')
    .option(
      '--write-srdf <file>',
      'write the pairs to disable, with all that --srdf has',
      parseOutputPath,
    )
    .optionsGroup('A trajectory:')
    .addOption(
      new Option(
        '--trajectory <file>',
        'check the motion through these waypoints, in CSV, JSON or YAML',
      ).conflicts(['samples', 'seed', 'never', 'writeSrdf']),
    )
    .option('--degrees', 'its angles are in degrees, not radians')
    .option('--against <file...>', `obstacles: ${FORMATS}`)
    .option('--margin <length>', 'the gap to keep from them, as in 0.02 or 20mm', parseLength)
    .addOption(
      new Option('--unit <unit>', 'the unit of obstacles that declare none (default: m)')
        .argParser(parseUnit)
        .conflicts('keepCoordinates'),
    )
    .option('--keep-coordinates', 'take obstacles as metres with z up, whatever they declare')
    .option(
      '--ignore <pattern>',
      'skip links and parts whose name matches, with * and ? as wildcards, or only the pairs "A vs B"; can be repeated',
      addIgnoreRule,
    )
    .optionsGroup('Output:')
    .option('--json', 'print JSON instead of the table')
    .addHelpText('after', ROBOT_HELP)
    .action(async (urdf: string, options: RobotOptions) => {
      const { robot } = await import('./robot.js');
      await robot(urdf, options);
    });
}

/** Each flag is the loader's limit of the same name. */
function addLimits(command: Command): void {
  command
    .optionsGroup('Resources:')
    .option('--max-triangles <count>', 'most triangles in a file (default: 50M)', parseCount)
    .option('--max-parts <count>', 'most parts in a file (default: 1M)', parseCount)
    .option('--max-bytes <size>', 'most data in a file, unpacked (default: 2GiB)', parseBytes)
    .option('--max-corners <count>', 'most corners of a concave face (default: 10k)', parseCount);
}
