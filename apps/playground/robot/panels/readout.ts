import type { RobotPair } from 'solidhit/robot';
import { byId, setText } from '../../../shared/dom.js';
import { counted, formatTime } from '../../wording.js';
import { type Answers, PLANNING_MS, type Workcell } from '../rules/workcell.js';
import type { Display, Store } from '../store.js';

type Wording = [value: string, detail: string, tone?: string];

const pairName = ({ a, b }: RobotPair): string =>
  `${a} and ${typeof b === 'string' ? b : String(b.data)}`;

function describeHits({ hits }: Answers): Wording {
  if (hits.length === 0) return ['Nothing', '', 'clear'];
  return [counted(hits.length, 'pair'), hits.map(pairName).join('\n'), 'overlapping'];
}

function describeGap({ nearest }: Answers): Wording {
  if (nearest.distance === Infinity) return ['Nothing', 'No pair is checked'];
  return [`${(1000 * nearest.distance).toFixed(1)} mm`, pairName(nearest)];
}

function describePath({ goal, plan }: Workcell, { blockage }: Answers): Wording {
  if (!goal) return ['No goal yet', 'Move the joints, then press Set goal.'];
  if (!plan) return ['Not planned', 'Press Plan to join the start to the goal.'];
  if (plan.kind === 'refused') return ['No path', plan.reason, 'overlapping'];
  if (plan.kind === 'not found') {
    const advice = 'Move an obstacle, or plan again.';
    return ['No path', `None was found in ${formatTime(PLANNING_MS)}. ${advice}`, 'overlapping'];
  }
  if (blockage) {
    const where = `${pairName(blockage)} meet ${Math.round(100 * blockage.share)}% of the way along`;
    return ['Blocked', `An obstacle has moved into the path: ${where}. Plan again.`, 'overlapping'];
  }
  const waypoints = counted(plan.path.waypoints.length, 'waypoint');
  return ['Free', `${waypoints}. Every motion between them is proved free, not sampled.`, 'clear'];
}

function describeVerdict({ hits, blockage }: Answers): [label: string, tone: string] {
  if (hits.length > 0) return ['Colliding', 'overlapping'];
  return blockage ? ['Path blocked', 'close'] : ['Clear', 'clear'];
}

function write(id: string, [value, detail, tone = '']: Wording): void {
  const row = byId(id);
  row.className = `answer ${tone}`;
  setText(row.querySelector('.value'), value);
  setText(row.querySelector('.detail'), detail);
}

/** Puts the answers into words. */
export class Readout implements Display {
  constructor(store: Store) {
    byId('allow').addEventListener('click', () => store.change((cell) => cell.allowSelfContacts()));
  }

  show(cell: Workcell, answers: Answers): void {
    write('hits', describeHits(answers));
    write('gap', describeGap(answers));
    write('path', describePath(cell, answers));
    const { plan } = cell;
    const time = plan && plan.kind !== 'refused' ? formatTime(plan.milliseconds) : '';
    setText(byId('path').querySelector('.time'), time);
    const [label, tone] = describeVerdict(answers);
    setText(byId('verdict'), label);
    byId('verdict').className = tone;
    byId('allow').hidden = !answers.hits.some(({ b }) => typeof b === 'string');
  }
}
