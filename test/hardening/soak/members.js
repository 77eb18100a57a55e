// Plans for the scenes that have members: worlds and simulations.
import { bound } from './shape-operations.js';

/** Past this many members, a scene is only taken from. */
const MOST_MEMBERS = 10;

/** A member may have gone with its parent, and a chain of valid poses may multiply into a bad one. */
const OF_A_MEMBER = ['DISPOSED', 'INVALID_OPTION', 'INVALID_POSE', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

export function memberPlans(random) {
  const creating = (pool, Type, options) => ({
    call: [(given) => new Type(given), options],
    after: (made) => pool.put(made),
  });
  const records = new WeakMap();
  function recordOf(scene) {
    if (!records.has(scene)) records.set(scene, { members: [], colliding: 0 });
    return records.get(scene);
  }

  /** `plan` gets a scene from the pool, and a way to pick one of its members. */
  const within = (pool, plan) => () => {
    const scene = pool.take();
    const { members } = recordOf(scene);
    const member = (isWanted = () => true) => random.pick(members.filter(isWanted));
    return { mayThrow: OF_A_MEMBER, ...plan(scene, member, members) };
  };
  const removal = (scene, member, members) => {
    const [gone] = members.splice(members.indexOf(member()), 1);
    return { call: [bound(scene, 'remove'), gone], isNeverSpoilt: members.length >= MOST_MEMBERS };
  };
  const adding = (pool, name, optionsOf) =>
    within(pool, (scene, member, members) => {
      if (members.length > MOST_MEMBERS) return removal(scene, member, members);
      return {
        call: [bound(scene, name), optionsOf(member)],
        after: (made) => members.push(made),
        mayThrow: [...OF_A_MEMBER, 'INVALID_GEOMETRY'],
      };
    });
  const onScene = (pool, name, argumentsOf) =>
    within(pool, (scene, member) => ({ call: [bound(scene, name), ...argumentsOf(member)] }));
  const onMember = (pool, name, argumentsOf, ...mayThrow) =>
    within(pool, (scene, member) => {
      const chosen = member((each) => name in each);
      return {
        call: chosen ? [bound(chosen, name), ...argumentsOf()] : [() => {}],
        mayThrow: [...OF_A_MEMBER, ...mayThrow],
      };
    });
  const parent = (member) => (random.integer(0, 3) ? undefined : member());
  const place = () => ({ position: random.point(3), rotation: random.quaternion() });

  return { creating, recordOf, within, removal, adding, onScene, onMember, parent, place };
}
