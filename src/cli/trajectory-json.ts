import { Refusal } from './exit-status.js';
import { parseJson } from './json-text.js';
import { DECIMAL, type Row, type TrajectoryTable } from './trajectory-table.js';
import { YamlText } from './yaml-text.js';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const isList = (value: unknown): value is unknown[] => Array.isArray(value);

export const readJson = (file: string, text: string): TrajectoryTable =>
  tableOf(file, parseJson(file, text));

/** `ros2 topic echo` and `rostopic echo` end each message with a line of dashes. */
export const readYaml = (file: string, text: string): TrajectoryTable =>
  tableOf(file, new YamlText(file, text.trimEnd().replace(/\n---$/, '')).value);

/** Reads a list of lists, a list of objects by joint name, or ROS's JointTrajectory. */
function tableOf(file: string, value: unknown): TrajectoryTable {
  const refusal = (problem: string): Refusal => new Refusal(`${file}: ${problem}`);
  let root = value;
  // MoveIt's RobotTrajectory and an action's goal each wrap one.
  while (isFields(root) && (root.joint_trajectory ?? root.trajectory)) {
    root = root.joint_trajectory ?? root.trajectory;
  }
  const { joint_names: names, points } = isFields(root)
    ? root
    : { points: root, joint_names: null };
  if (!isList(points)) {
    throw refusal('expected a list of waypoints, or an object with "joint_names" and "points".');
  }
  if (names != null && !(isList(names) && names.every((name) => typeof name === 'string'))) {
    throw refusal('"joint_names" must be a list of names.');
  }

  const [first] = points;
  if (!names && isFields(first) && !('positions' in first)) {
    const header = [...new Set(points.flatMap((point) => Object.keys(point ?? {})))];
    const cellsOf = (point: unknown): unknown[] =>
      header.map((name) => (isFields(point) ? point[name] : undefined));
    return { header, rows: points.map((point, i) => rowOf(cellsOf(point), i)) };
  }
  const isTimed = Boolean(names) && isFields(first) && first.time_from_start != null;
  const rows = points.map((point, i) => {
    const { positions, time_from_start: time } = isFields(point)
      ? point
      : { positions: point, time_from_start: null };
    if (!isList(positions)) throw refusal(`waypoint ${i + 1} has no list of positions.`);
    if (names && positions.length !== names.length) {
      throw refusal(
        `waypoint ${i + 1} has ${positions.length} positions for ${names.length} joint names.`,
      );
    }
    return rowOf(isTimed ? [...positions, secondsIn(time)] : positions, i);
  });
  return { header: names ? [...names, ...(isTimed ? ['time_from_start'] : [])] : null, rows };
}

const numberIn = (cell: unknown): number =>
  typeof cell === 'number' || (typeof cell === 'string' && DECIMAL.test(cell)) ? Number(cell) : NaN;

function rowOf(cells: unknown[], index: number): Row {
  return { place: `waypoint ${index + 1}`, cells, values: cells.map(numberIn) };
}

/** A duration of ROS 2 or of ROS 1, or plain seconds. */
function secondsIn(time: unknown): unknown {
  if (!isFields(time)) return time;
  const [whole, nano] = [time.sec ?? time.secs, time.nanosec ?? time.nsecs ?? time.nsec];
  return (whole ?? nano) === undefined ? time : numberIn(whole ?? 0) + numberIn(nano ?? 0) / 1e9;
}
