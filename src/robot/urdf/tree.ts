// A URDF's links and joints, checked to be one tree.
import { nearestName } from '../../math/spelling.js';
import type { RobotJoint } from '../types.js';
import { type Collision, readCollisions } from './collisions.js';
import type { Element } from './element.js';
import { followMimics, type Joint, readJoint } from './joints.js';
import { describeCycle, listNames, quote } from './names.js';

export interface Link {
  readonly element: Element;
  readonly name: string;
  readonly collisions: readonly Collision[];
  /** Null for the root. */
  mount: { readonly parent: Link; readonly joint: Joint } | null;
  readonly children: Link[];
}

export interface Tree {
  readonly name: string;
  /** Depth first from the root, and otherwise in the order of the file's joints. */
  readonly links: ReadonlyMap<string, Link>;
  readonly joints: ReadonlyMap<string, Joint>;
  readonly coordinates: readonly RobotJoint[];
}

/** Only the children of `<robot>` count: `<transmission>` and `<gazebo>` have joints of their own. */
export function readTree(robot: Element, warnings: string[]): Tree {
  const links = byName(robot.all('link').map((element) => readLink(element, warnings)));
  if (links.size === 0) {
    const isSrdf = robot.first('group') ?? robot.first('disable_collisions');
    throw robot.error(`the robot has no <link>.${isSrdf ? ' This looks like its SRDF.' : ''}`);
  }
  const coordinates: RobotJoint[] = [];
  const joints = byName(robot.all('joint').map((joint) => readJoint(joint, coordinates, warnings)));
  for (const joint of joints.values()) {
    connect(joint, links);
    checkCoordinateNames(joint, joints, coordinates);
  }
  followMimics(joints, warnings);
  return { name: robot.raw('name') ?? '', links: fromRoot(links, robot), joints, coordinates };
}

function readLink(element: Element, warnings: string[]): Link {
  const name = element.text('name');
  const collisions = readCollisions(element, warnings);
  return { element, name, collisions, mount: null, children: [] };
}

function byName<T extends Link | Joint>(items: T[]): Map<string, T> {
  const named = new Map<string, T>();
  for (const item of items) {
    const other = named.get(item.name)?.element;
    if (other)
      throw item.element.error(`the ${other.tag} at line ${other.line} has the same name.`);
    named.set(item.name, item);
  }
  return named;
}

function checkCoordinateNames(
  joint: Joint,
  joints: Tree['joints'],
  coordinates: Tree['coordinates'],
): void {
  for (const index of joint.coordinates) {
    const namesake = joints.get(coordinates[index].name);
    if (!namesake || namesake === joint) continue;
    throw namesake.element.error(`a coordinate of ${quote(joint.name)} has the same name.`);
  }
}

function connect(joint: Joint, links: Tree['links']): void {
  const [parent, child] = ['parent', 'child'].map((role) => {
    const element = joint.element.child(role);
    const name = element.text('link');
    const link = links.get(name);
    if (link) return link;
    const nearest = nearestName(name, [...links.keys()]);
    const advice = nearest ? ` Did you mean ${quote(nearest)}?` : '';
    throw element.error(`its ${role} is ${quote(name)}, but there is no such link.${advice}`);
  });
  if (child.mount) {
    throw joint.element.error(
      `${quote(child.name)} is already the child of ${quote(child.mount.joint.name)}. ` +
        'A URDF is a tree, with no cycle: remove one of the two joints.',
    );
  }
  child.mount = { parent, joint };
  parent.children.push(child);
}

function fromRoot(links: Tree['links'], robot: Element): Tree['links'] {
  const roots = [...links.values()].filter(({ mount }) => !mount);
  if (roots.length > 1) {
    const names = roots.map(({ name }) => name);
    throw robot.error(
      `the robot has ${roots.length} roots, which are no joint's child: ` +
        `${listNames(names, ', ')}. Join them into one tree.`,
    );
  }
  const reached = new Map<string, Link>();
  const pending = roots;
  for (let link; (link = pending.pop());) {
    reached.set(link.name, link);
    for (let i = link.children.length - 1; i >= 0; i--) pending.push(link.children[i]);
  }
  for (const link of links.values()) if (!reached.has(link.name)) throw cycleAbove(link);
  return reached;
}

/** A link that the root does not reach has parents without end. */
function cycleAbove(link: Link): Error {
  const walk = new Set<string>();
  while (link.mount && !walk.has(link.name)) {
    walk.add(link.name);
    link = link.mount.parent;
  }
  return (link.mount?.joint ?? link).element.error(
    `links form a cycle, each the child of the next: ${describeCycle([...walk], link.name)}. ` +
      'A URDF is a tree: remove one of their joints.',
  );
}
