// RRT-Connect (Kuffner and LaValle, 2000). Its edges are only sampled, until a path needs them.
import { skipWaypoints } from './shortcut.js';
import { between, distanceBetween, type Space } from './space.js';

/**
 * The share of steps that go any way from a node. Far draws all pull a hemmed-in tree against the same
 * few walls, and these find the way out.
 */
const LOCAL_SHARE = 0.5;

/** The smaller tree is the one that is hemmed in, so the larger gets only one turn in this many. */
const LARGER_TREE_TURN = 16;

interface Node {
  readonly q: number[];
  readonly parent: Node | null;
}

class Tree {
  /** Each after its parent. */
  nodes: Node[] = [];

  constructor(root: number[]) {
    this.add(root, null);
  }

  add(q: number[], parent: Node | null): Node {
    const node = { q, parent };
    this.nodes.push(node);
    return node;
  }

  nearest(target: readonly number[]): Node {
    let best = this.nodes[0];
    let least = Infinity;
    for (const node of this.nodes) {
      const { q } = node;
      let squared = 0;
      for (let i = 0; i < q.length && squared < least; i++) {
        squared += (q[i] - target[i]) * (q[i] - target[i]);
      }
      if (squared >= least) continue;
      least = squared;
      best = node;
    }
    return best;
  }

  /** Drops a node and all that grew from it. */
  prune(branch: Node): void {
    const dropped = new Set<Node | null>([branch]);
    for (const node of this.nodes) if (dropped.has(node.parent)) dropped.add(node);
    this.nodes = this.nodes.filter((node) => !dropped.has(node));
  }
}

function stepToward(space: Space, tree: Tree, from: Node, target: number[]): Node | null {
  const distance = distanceBetween(from.q, target);
  const q = distance <= space.stride ? target : between(from.q, target, space.stride / distance);
  return space.seemsFree(from.q, q) ? tree.add(q, from) : null;
}

function extend(space: Space, tree: Tree): Node | null {
  if (space.random() >= LOCAL_SHARE) {
    const target = space.draw();
    return stepToward(space, tree, tree.nearest(target), target);
  }
  // Newer nodes are likelier, as they are further out.
  const node = tree.nodes[Math.floor(tree.nodes.length * Math.sqrt(space.random()))];
  return stepToward(space, tree, node, space.drawNear(node.q));
}

function connect(space: Space, tree: Tree, target: number[]): Node | null {
  let node: Node | null = tree.nearest(target);
  while (node && node.q !== target) node = stepToward(space, tree, node, target);
  return node;
}

function lineToRoot(end: Node | null): Node[] {
  const line = [];
  for (let node = end; node; node = node.parent) line.push(node);
  return line;
}

/** A path whose edges are all proved free, or null once `performance.now()` passes the deadline. */
export function searchPath(
  space: Space,
  start: number[],
  goal: number[],
  deadline: number,
): number[][] | null {
  const fromStart = new Tree(start);
  const fromGoal = new Tree(goal);
  for (let round = 1; performance.now() < deadline; round++) {
    const isStartSmaller = fromStart.nodes.length < fromGoal.nodes.length;
    const growsStart = isStartSmaller !== (round % LARGER_TREE_TURN === 0);
    const grown = extend(space, growsStart ? fromStart : fromGoal);
    const met = grown && connect(space, growsStart ? fromGoal : fromStart, grown.q);
    if (!met) continue;

    const head = lineToRoot(growsStart ? grown : met).reverse();
    const tail = lineToRoot(growsStart ? met : grown);
    const waypoints = [...head, ...tail.slice(1)].map((node) => node.q);
    const path = skipWaypoints(space, waypoints);
    const stuck = waypoints.indexOf(path[path.length - 1]);
    if (stuck === waypoints.length - 1) return path;
    if (stuck + 1 < head.length) fromStart.prune(head[stuck + 1]);
    else fromGoal.prune(tail[stuck + 1 - head.length]);
  }
  return null;
}
