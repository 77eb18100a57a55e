import type { Robot } from '../robot/index.js';
import { JSON_VERSION } from './part-json.js';
import type { Srdf } from './robot-srdf.js';
import { NEAR_MISS, type Sampling, type SurveyedPair } from './robot-survey.js';
import { tableOrList } from './table.js';
import { counted, grouped, listed, rounded } from './wording.js';
import { clausesOf, wrap } from './wrap.js';

export interface SurveyFindings extends Sampling {
  robot: Robot;
  pairs: SurveyedPair[];
  srdf: Srdf;
  warnings: string[];
}

const named = ({ a, b }: SurveyedPair): string => `${a} with ${b}`;

/** What is disabled although it does collide, and what a new SRDF leaves to collide at rest. */
export function doubtsOn(pairs: SurveyedPair[], srdf: Srdf, isWriting: boolean): string[] {
  const wrong = pairs.filter(
    (pair) => pair.collides !== 'never' && !pair.rigid && srdf.reasonFor(pair) === 'Never',
  );
  const atHome = pairs.filter(
    (pair) => pair.inDefaultPose && pair.reason === null && srdf.reasonFor(pair) === null,
  );
  return [
    wrong.length > 0 &&
      `the SRDF disables ${counted(wrong.length, 'pair')} as Never that can collide: ` +
        `${listed(wrong.map(named))}. --json gives a configuration for each.`,
    isWriting &&
      atHome.length > 0 &&
      'these stay checked, since they collide in the default pose but not in every other: ' +
        `${listed(atHome.map(named))}. Disable any that are meant to touch, as fingers are.`,
  ].filter((doubt) => doubt !== false);
}

export function surveyJson(findings: SurveyFindings): string {
  const { robot, samples, seed, pairs, srdf, warnings } = findings;
  return JSON.stringify({
    version: JSON_VERSION,
    name: robot.name,
    joints: robot.joints,
    links: robot.links,
    samples,
    seed,
    pairs: pairs.map((pair) => ({ ...pair, disabled: srdf.reasonFor(pair) !== null })),
    warnings,
  });
}

export function surveyText(
  findings: SurveyFindings,
  listNever: boolean,
  width: number | undefined,
): string[] {
  const { robot, pairs, srdf } = findings;
  const joints = tableOrList(
    [
      { heading: 'Joint' },
      { heading: 'Type' },
      { heading: 'Lower', align: 'right' },
      { heading: 'Upper', align: 'right' },
      { heading: 'Unit' },
    ],
    robot.joints.map(({ name, type, lower, upper }) => [
      name,
      type,
      ...[lower, upper].map((limit) => (type === 'continuous' ? '' : rounded(limit, 5))),
      type === 'prismatic' ? 'm' : 'rad',
    ]),
    width,
  );
  const rows = pairs
    .filter((pair) => listNever || pair.collides !== 'never' || pair.reason === null)
    .sort((p, q) => q.share - p.share || p.distance - q.distance)
    .map((pair) => [
      pair.a,
      pair.b,
      pair.collides,
      shareOf(pair),
      pair.collides === 'never' ? rounded(1000 * pair.distance, 3) : '',
      pair.reason ?? '',
      srdf.reasonFor(pair) === null ? '' : 'disabled',
    ]);
  const collisions = tableOrList(
    [
      { heading: 'Link' },
      { heading: 'Other link' },
      { heading: 'Collide' },
      { heading: 'Samples', align: 'right' },
      { heading: 'Gap (mm)', align: 'right' },
      { heading: 'Disable as' },
      { heading: 'In the SRDF' },
    ],
    rows,
    width,
  );
  return [
    ...[joints, collisions].flatMap((lines) => (lines.length > 0 ? [...lines, ''] : [])),
    ...summary(findings, rows.length < pairs.length).flatMap((line) =>
      wrap(clausesOf(line), width),
    ),
  ];
}

function shareOf({ collides, share }: SurveyedPair): string {
  if (collides === 'never') return '';
  return share === 0 ? 'rare' : `${rounded(100 * share, 3)}%`;
}

function summary({ robot, pairs, samples, seed }: SurveyFindings, hasHidden: boolean): string[] {
  const count = (kind: string): string =>
    `${grouped(pairs.filter(({ collides }) => collides === kind).length)} ${kind}`;
  const hasNear = pairs.some(({ collides, reason }) => collides === 'never' && reason === null);
  return [
    `${robot.name || 'The robot'} has ${counted(robot.joints.length, 'joint')} and ${counted(robot.links.length, 'link')}.`,
    `Of ${counted(pairs.length, 'pair')} with geometry, ${count('always')} collide, ` +
      `${count('sometimes')} and ${count('never')}${hasHidden ? ' (--never lists them)' : ''}.`,
    `"Never" is no proof: it means not in ${counted(samples, 'sample')} with seed ${seed}, ` +
      'nor in a search for the least gap.',
    hasNear && `Pairs that come within ${1000 * NEAR_MISS} mm are not disabled as Never.`,
  ].filter((line) => line !== false);
}
