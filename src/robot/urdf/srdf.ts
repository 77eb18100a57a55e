// What an SRDF adds to a URDF. As in MoveIt, a name that the URDF lacks is passed over.
import { addToGroup } from '../../math/grouping.js';
import type { Element } from './element.js';
import type { Joint } from './joints.js';
import { quote } from './names.js';
import { toRollPitchYaw, unitQuaternion } from './origin.js';
import type { Link, Tree } from './tree.js';

export interface Semantics {
  readonly groups: Map<string, string[]>;
  readonly states: Map<string, number[]>;
  readonly isChecked: (a: Link, b: Link) => boolean;
}

export function readSemantics(robot: Element | null, tree: Tree, warnings: string[]): Semantics {
  if (!robot) return { groups: new Map(), states: new Map(), isChecked: () => true };
  if (robot.first('link')) throw robot.error('it has a <link>, so it is a URDF and not an SRDF.');
  const reader = new SrdfReader(robot, tree, warnings);
  return { groups: reader.groups(), states: reader.states(), isChecked: reader.pairRule() };
}

const nameOf = (element: Element, attribute = 'name'): string => element.text(attribute).trim();

class SrdfReader {
  /** They place the root, which is the job of `setBase`, and so have no coordinates. */
  private readonly virtualJoints = new Set<string>();
  private readonly missing = new Set<string>();

  constructor(
    private readonly robot: Element,
    private readonly tree: Tree,
    private readonly warnings: string[],
  ) {
    for (const element of robot.all('virtual_joint')) {
      this.virtualJoints.add(nameOf(element));
      this.link(element, 'child_link');
    }
  }

  /** `disable_collisions` overrides `enable_collisions`, which overrides a link's default. */
  pairRule(): Semantics['isChecked'] {
    const defaults = this.robot.all('disable_default_collisions');
    const unchecked = new Set(defaults.map((element) => this.link(element, 'link')));
    const rules = new Map<Link, Map<Link, boolean>>();
    for (const tag of ['enable_collisions', 'disable_collisions']) {
      for (const element of this.robot.all(tag)) {
        const [a, b] = [this.link(element, 'link1'), this.link(element, 'link2')];
        if (!a || !b) continue;
        for (const [one, other] of [
          [a, b],
          [b, a],
        ]) {
          const own = rules.get(one) ?? new Map<Link, boolean>();
          rules.set(one, own.set(other, tag === 'enable_collisions'));
        }
      }
    }
    return (a, b) => rules.get(a)?.get(b) ?? !(unchecked.has(a) || unchecked.has(b));
  }

  /** Each lists its coordinates from the root outward, so a chain's run from its base to its tip. */
  groups(): Semantics['groups'] {
    const elements = new Map<string, Element[]>();
    for (const group of this.robot.all('group')) addToGroup(elements, nameOf(group), group);
    const own = new Map<string, { joints: Joint[]; subgroups: string[] }>();
    for (const [name, definitions] of elements) {
      const members = definitions.flatMap(({ children }) => children);
      const subgroups = members.filter((member) => member.tag === 'group');
      for (const subgroup of subgroups) this.find(elements, 'group', subgroup, 'name');
      own.set(name, {
        joints: members.flatMap((member) => this.jointsOf(member)),
        subgroups: subgroups.map((subgroup) => nameOf(subgroup)),
      });
    }

    const ranks = new Map([...this.tree.links.values()].map(({ mount }, i) => [mount?.joint, i]));
    const groups: Semantics['groups'] = new Map();
    for (const name of own.keys()) {
      const joints = new Set<Joint>();
      // A set's iterator visits what is added meanwhile, and each only once.
      const reached = new Set([name]);
      for (const group of reached) {
        for (const joint of own.get(group)?.joints ?? []) joints.add(joint);
        for (const subgroup of own.get(group)?.subgroups ?? []) reached.add(subgroup);
      }
      const ordered = [...joints].sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
      const indices = ordered.flatMap(({ coordinates }) => coordinates);
      groups.set(
        name,
        indices.map((index) => this.tree.coordinates[index].name),
      );
    }
    return groups;
  }

  /** Where groups use the same name for a state, each is `group/name`. */
  states(): Semantics['states'] {
    const namesakes = new Map<string, Element[]>();
    for (const state of this.robot.all('group_state')) addToGroup(namesakes, nameOf(state), state);
    const rest = this.tree.coordinates.map(({ lower, upper }) =>
      Math.min(Math.max(0, lower), upper),
    );
    const states: Semantics['states'] = new Map();
    for (const [name, elements] of namesakes) {
      for (const element of elements) {
        const key = elements.length > 1 ? `${nameOf(element, 'group')}/${name}` : name;
        if (states.has(key)) this.warnings.push(element.remark('it replaces an earlier state.'));
        const q = [...rest];
        for (const value of element.all('joint')) this.setJoint(value, q);
        states.set(key, q);
      }
    }
    return states;
  }

  private setJoint(element: Element, q: number[]): void {
    const joint = this.joint(element);
    if (!joint?.coordinates.length) return;
    const values =
      joint.type === 'floating'
        ? readFloatingValue(element)
        : element.numbers('value', joint.coordinates.length);
    joint.coordinates.forEach((index, i) => (q[index] = values[i]));
  }

  private jointsOf(member: Element): Joint[] {
    if (member.tag === 'chain') {
      const [base, tip] = [this.link(member, 'base_link'), this.link(member, 'tip_link')];
      return base && tip ? jointsBetween(base, tip) : [];
    }
    const joint =
      (member.tag === 'joint' && this.joint(member)) ||
      (member.tag === 'link' && this.link(member, 'name')?.mount?.joint);
    return joint ? [joint] : [];
  }

  private link(element: Element, attribute: string): Link | undefined {
    return this.find(this.tree.links, 'link', element, attribute);
  }

  private joint(element: Element): Joint | undefined {
    const name = nameOf(element);
    if (this.virtualJoints.has(name)) return this.tree.joints.get(name);
    return this.find(this.tree.joints, 'joint', element, 'name');
  }

  /** Warns once of each name that is missing. */
  private find<T>(
    named: ReadonlyMap<string, T>,
    kind: string,
    element: Element,
    attribute: string,
  ): T | undefined {
    const name = element.text(attribute);
    const found = named.get(name) ?? named.get(name.trim());
    const what = found ? '' : `${kind} ${quote(name)}`;
    if (what && !this.missing.has(what)) {
      this.missing.add(what);
      this.warnings.push(element.remark(`the robot has no ${what}, so it is ignored.`));
    }
    return found;
  }
}

/** Up from each to where their branches meet. */
function jointsBetween(a: Link, b: Link): Joint[] {
  const joints = new Set<Joint>();
  for (const end of [a, b]) {
    for (let { mount } = end; mount; { mount } = mount.parent) {
      if (!joints.delete(mount.joint)) joints.add(mount.joint);
    }
  }
  return [...joints];
}

/** MoveIt writes a position and a quaternion. */
function readFloatingValue(element: Element): number[] {
  const values = element.numbers('value', 6, 7);
  if (values.length === 6) return values;
  const rotation = unitQuaternion(values.slice(3));
  if (rotation) return [...values.slice(0, 3), ...toRollPitchYaw(rotation)];
  throw element.unexpected('value', 'a position and a rotation, such as "0 0 0 0 0 0 1"');
}
