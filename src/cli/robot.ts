import type { ModelLimits } from '../io/index.js';
import type { Robot } from '../robot/index.js';
import { type IgnoreRule, type Length, resolveLength } from './arguments.js';
import { EXIT_CLASH, EXIT_CLEAR, EXIT_COULD_NOT_RUN, Refusal } from './exit-status.js';
import { Inputs } from './inputs.js';
import { applyIgnoreRules, omissionsOf } from './omissions.js';
import { checkOutputs, writeOutput } from './outputs.js';
import { withProgress } from './progress.js';
import { allowBuiltIn, allowIgnored } from './robot-contacts.js';
import { type ContactFindings, contactsJson, contactsText } from './robot-contacts-report.js';
import { trueContacts } from './robot-curves.js';
import { RobotFiles } from './robot-files.js';
import { readText, type TextFile } from './text-file.js';
import { type Obstacles, placeObstacles, type Placing } from './robot-obstacles.js';
import { Srdf } from './robot-srdf.js';
import { survey } from './robot-survey.js';
import { doubtsOn, surveyJson, surveyText } from './robot-survey-report.js';
import { tell, widthOf, writeLines } from './terminal.js';
import { readTrajectory, type Trajectory } from './trajectory.js';
import { counted, ignoredNote, listed } from './wording.js';
import { clausesOf, wrap } from './wrap.js';

export interface RobotOptions extends ModelLimits, Placing {
  srdf?: string;
  package?: [name: string, folder: string][];
  samples?: number;
  seed?: number;
  never?: boolean;
  writeSrdf?: string;
  trajectory?: string;
  degrees?: boolean;
  against?: string[];
  margin?: Length;
  ignore?: IgnoreRule[];
  json?: boolean;
}

/** What both kinds of run start from. */
interface Job {
  inputs: Inputs;
  files: RobotFiles;
  srdf?: TextFile;
  options: RobotOptions;
}

/** Flags that would do nothing without another. */
const NEEDS = [
  ['against', 'trajectory'],
  ['degrees', 'trajectory'],
  ['ignore', 'trajectory'],
  ['margin', 'against'],
  ['unit', 'against'],
  ['keepCoordinates', 'against'],
] as const;

export async function robot(urdf: string, options: RobotOptions): Promise<void> {
  for (const [flag, needed] of NEEDS) {
    if (options[flag] === undefined || options[needed] !== undefined) continue;
    throw new Refusal(`--${flag.replace('C', '-c')} has no effect without --${needed}.`);
  }
  const { srdf, trajectory, against = [] } = options;
  const paths = [urdf, srdf, trajectory, ...against].filter((path) => path !== undefined);
  const inputs = new Inputs(paths, options);
  const files = new RobotFiles(urdf, new Map(options.package), inputs.identities);
  const job = { inputs, files, srdf: srdf === undefined ? undefined : readText(srdf), options };
  await (trajectory === undefined ? surveyPairs(job) : checkTrajectory(job, readText(trajectory)));
}

async function surveyPairs({ inputs, files, srdf: given, options }: Job): Promise<void> {
  const { samples = 10_000, seed = 1, writeSrdf, json, never = false } = options;
  const loaded = await files.load(given);
  // The survey covers the pairs that the SRDF disables too, since it may be wrong about them.
  if (given) loaded.robot.dispose();
  const { robot } = given ? await files.load() : loaded;
  try {
    if (writeSrdf) checkOutputs([writeSrdf], inputs.identities);
    const pairs = await withProgress((onProgress) =>
      Promise.resolve(survey(robot, { samples, seed }, onProgress)),
    );
    const srdf = given ? new Srdf(given.text) : Srdf.empty(robot.name);
    const added = writeSrdf ? srdf.lacking(pairs) : [];
    const warnings = [...loaded.warnings, ...doubtsOn(pairs, srdf, Boolean(writeSrdf))];
    const findings = { robot, pairs, srdf, samples, seed, warnings };
    const width = widthOf(process.stdout);
    await tell('warning', warnings);
    writeLines(process.stdout, json ? [surveyJson(findings)] : surveyText(findings, never, width));
    if (!writeSrdf) return;
    await writeOutput(writeSrdf, srdf.with(added));
    const count = `${counted(added.length, 'pair')}${given ? ` more than ${given.file}` : ''}`;
    if (!json)
      writeLines(
        process.stdout,
        wrap(clausesOf(`Wrote ${writeSrdf}, which disables ${count}.`), width),
      );
  } finally {
    robot.dispose();
  }
}

async function checkTrajectory(job: Job, { file, text }: TextFile): Promise<void> {
  const { inputs, files, srdf, options } = job;
  const { robot, warnings } = await files.load(srdf);
  let obstacles: Obstacles | undefined;
  try {
    const trajectory = readTrajectory(file, text, robot, options.degrees ?? false);
    const models = await inputs.loadAll(options.against ?? []);
    obstacles = await placeObstacles(models, options);
    const findings = await findContacts(robot, trajectory, obstacles, options);
    findings.warnings.unshift(...warnings);

    const { contacts, omitted } = findings;
    process.exitCode =
      contacts.length > 0 ? EXIT_CLASH : omitted.length > 0 ? EXIT_COULD_NOT_RUN : EXIT_CLEAR;
    await tell('warning', findings.warnings);
    writeLines(
      process.stdout,
      options.json ? [contactsJson(findings)] : contactsText(findings, widthOf(process.stdout)),
    );
  } finally {
    robot.dispose();
    obstacles?.dispose();
  }
}

async function findContacts(
  robot: Robot,
  trajectory: Trajectory,
  obstacles: Obstacles,
  options: RobotOptions,
): Promise<ContactFindings> {
  const { ignore = [] } = options;
  // A robot's own links pass within millimetres by design, so the margin is for obstacles alone.
  const margin = options.margin ? resolveLength(options.margin, '--margin', 1) : 0;
  const builtIn = options.srdf === undefined ? allowBuiltIn(robot, trajectory) : [];
  const unmatched = allowIgnored(robot, obstacles, ignore);
  const { files, notes } = obstacles.assembly;
  const { omitted, unmatchedPatterns } = await applyIgnoreRules(omissionsOf(files), ignore);
  const { contacts, doubts } = await withProgress((onProgress) =>
    trueContacts({ robot, trajectory, margin }, obstacles, onProgress),
  );
  const surfaces = [...obstacles.colliders.values()].filter(({ solid }) => !solid);
  return {
    robot,
    trajectory,
    obstacles,
    margin,
    contacts,
    omitted,
    notes: [
      ...trajectory.notes,
      ...notes,
      ...doubts,
      surfaces.length > 0 &&
        `${counted(surfaces.length, 'open part')} had only the surface checked: ${listed(surfaces.map(({ label }) => label))}.`,
      builtIn.length > 0 &&
        `With no --srdf, these were taken to touch by design: ${listed(builtIn.map((pair) => pair.join(' with ')))}.`,
      ignore.length > 0 && ignoredNote(ignore),
    ].filter((note) => note !== false),
    warnings: [
      ...trajectory.warnings,
      ...obstacles.warnings,
      ...unmatched
        .filter((pattern) => unmatchedPatterns.includes(pattern))
        .map((pattern) => `--ignore "${pattern}" matches the whole name of no link or part.`),
    ],
  };
}
