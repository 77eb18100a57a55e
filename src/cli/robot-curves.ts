// Contacts with curved faces. A mesh is within its chord error of them, so a link that clears the
// mesh by that much more clears the faces, and one that does not is tried on a finer mesh.
import { type Collider, SolidhitError, triangleMesh, World } from '../index.js';
import type { ModelMesh } from '../io/index.js';
import type { Robot } from '../robot/index.js';
import { IDENTITY } from './measure.js';
import type { Progress } from './progress.js';
import { type Contact, firstContacts } from './robot-contacts.js';
import type { Obstacle, Obstacles } from './robot-obstacles.js';
import type { Trajectory } from './trajectory.js';
import { rounded } from './wording.js';

interface Run {
  robot: Robot;
  trajectory: Trajectory;
  /** In metres, from obstacles. */
  margin: number;
}

/** In metres: less than the repeatability of an industrial arm. */
const FINEST_ERROR = 1e-5;
/** Each mesh has this share of the last one's error. */
const REFINEMENT = 1 / 8;

/** In metres. The axes of a CAD part's pose are at right angles, so the longest stretches most. */
function errorOf({ chordError = 0 }: ModelMesh, { part }: Obstacle): number {
  const pose = part.pose ?? IDENTITY;
  return chordError * Math.max(...[0, 4, 8].map((at) => Math.hypot(...pose.subarray(at, at + 3))));
}

function keepClear({ robot, margin }: Run, error: number): void {
  for (const link of robot.links) robot.setMargin(link, margin + error);
}

/** Each pair's first contact, in order of time, and a sentence for each part that left a doubt. */
export async function trueContacts(
  run: Run,
  { world, colliders }: Obstacles,
  onProgress: (progress: Progress) => void,
): Promise<{ contacts: Contact[]; doubts: string[] }> {
  const { robot, trajectory } = run;
  let widest = 0;
  for (const each of colliders.values()) widest = Math.max(widest, errorOf(each.part.mesh, each));
  keepClear(run, widest);
  const found = firstContacts(robot, trajectory, world, 0, onProgress);
  if (widest === 0) return { contacts: found, doubts: [] };

  // That picked the pairs to look at. Each part is now judged alone, by its own error.
  const contacts: Contact[] = [];
  const candidates = new Map<Collider, Contact[]>();
  for (const contact of found) {
    if (typeof contact.b === 'string') contacts.push(contact);
    else candidates.set(contact.b, [...(candidates.get(contact.b) ?? []), contact]);
  }
  for (const [a, b] of robot.pairs) robot.allow(a, b);
  const doubts: string[] = [];
  for (const [done, [collider, near]] of [...candidates].entries()) {
    onProgress({ stage: 'refining', done, total: candidates.size });
    const obstacle = colliders.get(collider) as Obstacle;
    const { left, error } = await settle(run, obstacle, near);
    for (const contact of left) contacts.push({ ...contact, b: collider });
    if (left.length === 0 || error <= FINEST_ERROR) continue;
    doubts.push(
      `${obstacle.label} could be meshed only to ${rounded(1000 * error, 2)} mm, so a miss by twice that may be among its contacts.`,
    );
  }
  contacts.sort((x, y) => x.waypoint - y.waypoint || x.fraction - y.fraction);
  return { contacts, doubts };
}

/** The contacts that are left on the finest mesh that was needed, and that mesh's error. */
async function settle(
  run: Run,
  obstacle: Obstacle,
  near: Contact[],
): Promise<{ left: Contact[]; error: number }> {
  let { mesh } = obstacle.part;
  for (let [left, wanted] = [near, Infinity]; ;) {
    const error = errorOf(mesh, obstacle);
    left = contactsWith(run, obstacle, mesh, left);
    // A mesh that misses its mark has met a limit, and would miss a finer one too.
    const { chordError = 0 } = mesh;
    if (left.length === 0 || error <= FINEST_ERROR || chordError > wanted) return { left, error };
    wanted = chordError * Math.max(REFINEMENT, (0.99 * FINEST_ERROR) / error);
    const finer = await obstacle.part.mesh.refine?.(wanted).catch((failure: unknown) => {
      if (!(failure instanceof SolidhitError)) throw failure;
    });
    if (!finer || (finer.chordError ?? 0) >= chordError) return { left, error };
    mesh = finer;
  }
}

/** Only the links of `near`, which is in order of time, can meet the part, and none sooner. */
function contactsWith(run: Run, obstacle: Obstacle, mesh: ModelMesh, near: Contact[]): Contact[] {
  const { robot, trajectory } = run;
  const { positions, indices } = mesh;
  const shape = triangleMesh({ positions, indices, solid: obstacle.solid });
  const world = new World();
  try {
    const collider = world.add({ shape, pose: obstacle.part.pose, fixed: true });
    for (const link of robot.links) robot.allow(link, collider, !near.some(({ a }) => a === link));
    keepClear(run, errorOf(mesh, obstacle));
    return firstContacts(robot, trajectory, world, near[0].waypoint);
  } finally {
    world.dispose();
    shape.dispose();
  }
}
