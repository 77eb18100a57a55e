import type { Robot } from '../robot/index.js';
import type { FileOmission } from './omissions.js';
import { omissionsText } from './omissions-text.js';
import { JSON_VERSION } from './part-json.js';
import type { Contact } from './robot-contacts.js';
import type { Obstacle, Obstacles } from './robot-obstacles.js';
import { tableOrList } from './table.js';
import type { Trajectory } from './trajectory.js';
import { counted, rounded } from './wording.js';
import { clausesOf, wrap } from './wrap.js';

export interface ContactFindings {
  robot: Robot;
  trajectory: Trajectory;
  obstacles: Obstacles;
  /** In metres. */
  margin: number;
  contacts: Contact[];
  omitted: FileOmission[];
  notes: string[];
  warnings: string[];
}

/** A link, or a part and its file. */
function otherOf(
  { b }: Contact,
  { colliders }: Obstacles,
): { name: string; label: string; file: string | null } {
  if (typeof b === 'string') return { name: b, label: b, file: null };
  const { part, label } = colliders.get(b) as Obstacle;
  return { name: part.name, label, file: part.file };
}

export function contactsJson(findings: ContactFindings): string {
  const { robot, trajectory, obstacles, margin, contacts, omitted, notes, warnings } = findings;
  return JSON.stringify({
    version: JSON_VERSION,
    name: robot.name,
    joints: robot.joints,
    waypoints: trajectory.waypoints.length,
    margin,
    contacts: contacts.map((contact) => {
      const { waypoint, fraction, time, a, q } = contact;
      const { name, file } = otherOf(contact, obstacles);
      return { waypoint: waypoint + 1, fraction, time, a, b: name, file, q };
    }),
    omitted,
    notes,
    warnings,
  });
}

export function contactsText(findings: ContactFindings, width: number | undefined): string[] {
  const { robot, trajectory, obstacles, margin, contacts, omitted, notes } = findings;
  const { waypoints } = trajectory;
  const rows = contacts.map((contact) => {
    const { waypoint, fraction, time, a } = contact;
    const { place } = waypoints[waypoint];
    return [
      a,
      otherOf(contact, obstacles).label,
      fraction === 0 ? `${waypoint + 1}` : `${waypoint + 1} to ${waypoint + 2}`,
      fraction === 0 ? '' : `${rounded(100 * fraction, 3)}%`,
      time === null ? '' : time.toFixed(3),
      place.startsWith('line ') ? place.slice('line '.length) : '',
    ];
  });
  const lines = tableOrList(
    [
      { heading: 'Link' },
      { heading: 'Meets' },
      { heading: 'Waypoint' },
      { heading: 'Along', align: 'right' },
      { heading: 'Time (s)', align: 'right' },
      { heading: 'Line', align: 'right' },
    ],
    rows,
    width,
  );
  const { size } = obstacles.colliders;
  const against = size > 0 ? ` and ${counted(size, 'part')}` : '';
  const within = margin > 0 ? `, with a margin of ${rounded(1000 * margin, 6)} mm` : '';
  const caveat =
    omitted.length > 0 ? `Incomplete check, with ${counted(omitted.length, 'omission')}: ` : '';
  const summary = [
    `Checked ${robot.name || 'the robot'} along ${counted(waypoints.length, 'waypoint')}, against itself${against}${within}.`,
    ...notes,
    contacts.length > 0 || caveat
      ? `${caveat}${counted(contacts.length, 'pair')} in contact.`
      : 'No contact, at the waypoints or on the straight lines between them in joint space.',
  ];
  return [
    ...lines,
    ...(lines.length > 0 ? [''] : []),
    ...omissionsText(omitted, width),
    ...summary.flatMap((sentence) => wrap(clausesOf(sentence), width)),
  ];
}
