import type { Robot, RobotJoint } from '../robot/index.js';
import { Refusal } from './exit-status.js';
import { defaultPose } from './robot-sampler.js';
import {
  type Column,
  excess,
  jointNamed,
  layoutByCount,
  layoutByHeader,
  ROUNDING,
} from './trajectory-columns.js';
import { readCsv } from './trajectory-csv.js';
import { readJson, readYaml } from './trajectory-json.js';
import type { Row } from './trajectory-table.js';
import { counted, listed, rounded } from './wording.js';

export interface Waypoint {
  q: number[];
  /** In seconds, or null if the file has no times. */
  time: number | null;
  /** Where it is in the file. */
  place: string;
}

export interface Trajectory {
  waypoints: Waypoint[];
  /** For each joint, whether the file gives it. */
  given: boolean[];
  notes: string[];
  warnings: string[];
}

/** In radians. No controller overshoots a limit by this much, so the unit must be wrong. */
const FAR_ANGLE = 1;

/** The key of a message's points, or an item of a list of waypoints. No line of a table is either. */
const YAML_LINE = /^ *(points:[ \t]*([[\r\n]|$)|- (\[|- |\w+: ))/m;

export function readTrajectory(
  file: string,
  text: string,
  robot: Robot,
  degrees: boolean,
): Trajectory {
  if (text.includes('\0')) {
    throw new Refusal(
      `${file}: this is not text. Save the trajectory as CSV, JSON or YAML, in UTF-8.`,
    );
  }
  const { header, rows } = /^\s*[[{]/.test(text)
    ? readJson(file, text)
    : YAML_LINE.test(text)
      ? readYaml(file, text)
      : readCsv(file, text, (cell) => isNaN(Number(cell)) && jointNamed(robot.joints, cell) >= 0);
  const named = header && layoutByHeader(file, robot, header, rows[0]);
  if (rows.length === 0) throw new Refusal(`${file}: it has no waypoints.`);
  const { joints, times, notes } = named ?? layoutByCount(file, robot, rows);

  const width = (header ?? rows[0].cells).length;
  const valueIn = (row: Row, { index, name }: Column): number => {
    if (Number.isFinite(row.values[index])) return row.values[index];
    const cell = row.cells[index] ?? '';
    const problem =
      cell === '' ? 'has no value' : `is ${JSON.stringify(cell)}, not a finite number`;
    throw new Refusal(`${file}, ${row.place}: ${name} ${problem}.`);
  };
  const held = defaultPose(robot.joints);
  const waypoints = rows.map((row): Waypoint => {
    if (row.cells.length > width) {
      throw new Refusal(
        `${file}, ${row.place}: it has ${row.cells.length} values for ${counted(width, 'column')}. ` +
          'If the commas are decimal, put semicolons between the values.',
      );
    }
    const q = robot.joints.map(({ type }, j) => {
      const column = joints[j];
      const usual = degrees && type !== 'prismatic' ? Math.PI / 180 : 1;
      return column ? valueIn(row, column) * (column.unit ?? usual) : held[j];
    });
    const time = times.reduce((sum, column) => sum + valueIn(row, column) * (column.unit ?? 1), 0);
    return { q, time: times.length > 0 ? time : null, place: row.place };
  });

  const still = robot.joints.flatMap(({ name }, j) =>
    joints[j] ? [] : `${name} at ${rounded(held[j], 5)}`,
  );
  if (still.length > 0) notes.push(`Not in the trajectory, so held still: ${listed(still)}.`);
  const warnings = robot.joints.flatMap((joint, j) =>
    checkRange(file, joint, waypoints, j, degrees || joints[j]?.unit != null),
  );
  const back = waypoints.find(({ time }, i) => i > 0 && (time ?? 0) < (waypoints[i - 1].time ?? 0));
  if (back) warnings.push(`${file}, ${back.place}: the time goes back. The file's order was kept.`);
  return { waypoints, given: joints.map(Boolean), notes, warnings };
}

/** Refuses values that must be in another unit, and returns warnings of those that may be. */
function checkRange(
  file: string,
  joint: RobotJoint,
  waypoints: readonly Waypoint[],
  j: number,
  isUnitKnown: boolean,
): string[] {
  const { name, type, lower, upper } = joint;
  const inDegrees = isUnitKnown ? '' : ' If the angles are in degrees, add --degrees.';
  if (type === 'continuous') {
    const leap = waypoints.find(
      ({ q }, i) => i > 0 && Math.abs(q[j] - waypoints[i - 1].q[j]) > Math.PI,
    );
    return leap
      ? [
          `${file}, ${leap.place}: ${name} makes over half a turn in one step, and was checked so.${inDegrees}`,
        ]
      : [];
  }
  const worst = waypoints.reduce((most, each) =>
    excess(joint, each.q[j]) > excess(joint, most.q[j]) ? each : most,
  );
  const beyond = excess(joint, worst.q[j]);
  if (beyond <= ROUNDING) return [];
  const slides = type === 'prismatic';
  const isFar = beyond > (slides ? upper - lower : FAR_ANGLE);
  const message =
    `${file}, ${worst.place}: ${name} is ${rounded(worst.q[j], 5)} ${slides ? 'm' : 'rad'}, ` +
    `${isFar ? 'far ' : ''}outside its limits of ${rounded(lower, 5)} to ${rounded(upper, 5)}.`;
  if (!isFar) return [message];
  const inMillimetres = ` If it is in millimetres, name its column "${name} (mm)".`;
  throw new Refusal(message + (slides ? inMillimetres : inDegrees));
}
