// Which column of a trajectory holds which joint.
import type { Robot, RobotJoint } from '../robot/index.js';
import { Refusal } from './exit-status.js';
import { ANGLES, headingOf, LENGTHS, looseKey, type Row, TIMES } from './trajectory-table.js';
import { counted, listed } from './wording.js';

export interface Column {
  index: number;
  name: string;
  /** Radians, metres or seconds in its unit. Null if it gives none. */
  unit: number | null;
}

export interface Layout {
  /** For each of the robot's joints. */
  joints: (Column | undefined)[];
  /** Their sum is the time. */
  times: Column[];
  notes: string[];
}

const TIME = /^(t|time|times|timestamp|stamp|timefromstart|elapsed(time)?)$/;
const SECONDS = /^(time|timefromstart|(header)?stamp)?(secs?|seconds)$/;
const NANOSECONDS = /^(time|timefromstart|(header)?stamp)?(nanosec|nsecs?)$/;
/** Columns that are no joint's position, whatever else they are. */
const BYSTANDER =
  /vel|acc|jerk|effort|torque|^(|n|i|id|index|step|seq|frame|(way)?point|unnamed\d+)$/;

/** The joint that a heading names exactly or, failing that, the only one that it names loosely. */
export function jointNamed(joints: readonly RobotJoint[], heading: string): number {
  const exact = joints.findIndex(({ name }) => name === heading);
  if (exact >= 0) return exact;
  const keys = joints.map(({ name }) => looseKey(name));
  const key = [looseKey(heading), headingOf(heading).key].find((each) => keys.includes(each));
  return key && keys.indexOf(key) === keys.lastIndexOf(key) ? keys.indexOf(key) : -1;
}

export function layoutByHeader(file: string, robot: Robot, header: string[], first?: Row): Layout {
  const joints: Layout['joints'] = robot.joints.map(() => undefined);
  const others: (Column & { key: string })[] = [];
  for (const [index, name] of header.entries()) {
    const { key, unit } = headingOf(name);
    const j = jointNamed(robot.joints, name);
    if (j < 0) {
      others.push({ index, name, key, unit: TIMES.get(unit) ?? null });
      continue;
    }
    if (joints[j]) throw new Refusal(`${file}: two columns are named ${robot.joints[j].name}.`);
    const units = robot.joints[j].type === 'prismatic' ? LENGTHS : ANGLES;
    const hasUnit = unit !== '' && unit !== headingOf(robot.joints[j].name).unit;
    if (hasUnit && !units.has(unit)) {
      throw new Refusal(
        `${file}: the unit of "${name}" is not one of ${[...units.keys()].join(', ')}.`,
      );
    }
    joints[j] = { index, name, unit: (hasUnit && units.get(unit)) || null };
  }

  const missing = robot.joints.filter((_, j) => !joints[j]).map(({ name }) => name);
  if (missing.length === joints.length) {
    throw new Refusal(
      `${file}: its header (${listed(header)}) names none of the robot's joints: ${listed(missing)}.`,
    );
  }
  const isNumeric = ({ index }: Column): boolean => !isNaN(first?.values[index] ?? NaN);
  const [time, seconds, nanoseconds] = [TIME, SECONDS, NANOSECONDS].map((pattern) =>
    others.find(({ name, key }) => pattern.test(pattern === TIME ? key : looseKey(name))),
  );
  const times =
    seconds && nanoseconds
      ? [seconds, { ...nanoseconds, unit: 1e-9 }]
      : [time ?? seconds ?? []].flat();
  const unused = others.filter(({ index }) => !times.some((each) => each.index === index));
  // A mistyped name would otherwise leave its joint standing still.
  const suspect = unused.find(
    (column) => isNumeric(column) && !BYSTANDER.test(column.key) && !TIME.test(column.key),
  );
  if (suspect && missing.length > 0) {
    throw new Refusal(
      `${file}: "${suspect.name}" is not one of the robot's joints, and these have no column: ` +
        `${listed(missing)}. Correct its name, or remove it.`,
    );
  }
  const ignored = unused.map(({ name }) => name).filter(Boolean);
  return {
    joints,
    times,
    notes: ignored.length > 0 ? [`Columns not used: ${listed(ignored)}.`] : [],
  };
}

/** The columns are all the joints, or those of an SRDF's group, perhaps after a time. */
export function layoutByCount(file: string, robot: Robot, rows: readonly Row[]): Layout {
  const width = rows[0].values.length;
  const all = robot.joints.map(({ name }) => name);
  const rises = rows.every(({ values }, i) =>
    i ? values[0] > rows[i - 1].values[0] : values[0] >= 0,
  );
  const orders = new Map([all, ...robot.groups.values()].map((names) => [names.join('\0'), names]));
  const layouts = [...orders.values()].flatMap((names): Layout | [] => {
    const lead = width - names.length;
    if (names.length === 0 || (lead !== 0 && !(lead === 1 && rises))) return [];
    return {
      joints: all.map((name) =>
        names.includes(name) ? { index: lead + names.indexOf(name), name, unit: null } : undefined,
      ),
      times: lead ? [{ index: 0, name: 'time', unit: null }] : [],
      notes: [
        `With no header, the columns were read as: ${listed(lead ? ['time', ...names] : names)}.`,
      ],
    };
  });
  const fits = ({ joints }: Layout): boolean =>
    robot.joints.every((joint, j) => {
      const column = joints[j];
      return !column || rows.every(({ values }) => excess(joint, values[column.index]) <= ROUNDING);
    });
  const likely = layouts.length > 1 ? layouts.filter(fits) : layouts;
  if (likely.length === 1) return likely[0];
  const problem =
    layouts.length > 1
      ? `its ${width} columns can be read in more than one way`
      : `it has ${counted(width, 'column')}, and the robot has ${counted(all.length, 'joint')}`;
  throw new Refusal(`${file}: ${problem}. Name the columns, from: ${listed(['time', ...all])}.`);
}

/** A value written to three decimals may pass its limit by this much. */
export const ROUNDING = 5e-4;

/** How far a value is beyond the joint's limits. */
export const excess = ({ type, lower, upper }: RobotJoint, value: number): number =>
  type === 'continuous' ? 0 : Math.max(0, lower - value, value - upper);
