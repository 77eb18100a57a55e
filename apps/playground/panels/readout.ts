import type { Relation } from 'solidhit';
import { byId, setText } from '../../shared/dom.js';
import type { Body } from '../body.js';
import { type LiveQueries, type QueryName, separatingMove, valueOf } from '../live-queries.js';
import { counted, formatLength, formatTime } from '../wording.js';

const RELATIONS: Record<Relation, { label: string; tone: string }> = {
  apart: { label: 'Apart', tone: 'clear' },
  touching: { label: 'Touching', tone: 'close' },
  overlapping: { label: 'Overlapping', tone: 'overlapping' },
  'a-inside-b': { label: 'A inside B', tone: 'inside' },
  'b-inside-a': { label: 'B inside A', tone: 'inside' },
  duplicate: { label: 'Duplicate', tone: 'duplicate' },
};

type Wording = [value: string, detail: string];

const WORDINGS: Record<QueryName, (answers: LiveQueries['answers']) => Wording | undefined> = {
  relation(answers) {
    const found = valueOf(answers.relation);
    if (!found) return;
    const { label } = RELATIONS[found.relation];
    if (found.relation === 'apart') return [label, 'By more than the tolerance'];
    if (found.relation === 'touching') return [label, 'Within the tolerance'];
    return [label, found.depth > 0 ? `At least ${formatLength(found.depth)} deep` : ''];
  },
  gap(answers) {
    const gap = valueOf(answers.gap)?.distance;
    if (gap === undefined) return;
    return [formatLength(gap), gap > 0 ? 'Between the nearest points' : 'They share a point'];
  },
  cut(answers) {
    const cut = valueOf(answers.cut);
    if (!cut) return;
    if (cut.count === 0) return ['None', 'No triangles meet'];
    const detail = cut.complete ? 'One for each pair of triangles that meet' : 'There are more';
    return [counted(cut.count, 'segment'), detail];
  },
  move(answers) {
    const move = separatingMove(answers.move);
    if (!move) return ['None', 'B need not move'];
    const shortest = valueOf(answers.move)?.minimal;
    return [formatLength(move.length()), shortest ? 'The shortest' : 'Short, and verified'];
  },
};

export function showAnswers(queries: LiveQueries): void {
  const { answers } = queries;
  for (const name of Object.keys(WORDINGS) as QueryName[]) {
    const row = byId(name);
    const answer = answers[name];
    const failure = answer && 'error' in answer ? ['No answer', answer.error] : ['…', ''];
    const output = answer && 'output' in answer ? answer.output : null;
    const [value, detail] = (output && WORDINGS[name](answers)) ?? failure;
    row.ariaBusy = String(!queries.isFresh(name));
    setText(row.querySelector('.value'), value);
    setText(row.querySelector('.detail'), detail);
    setText(row.querySelector('.time'), output ? formatTime(output.milliseconds) : '');
  }
  const relation = valueOf(answers.relation)?.relation;
  const { label = '', tone = '' } = relation ? RELATIONS[relation] : {};
  setText(byId('verdict'), label);
  byId('verdict').className = tone;
  byId('relation').className = `answer ${tone}`;
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  byId('apply').ariaDisabled = String(!queries.isFresh('move') || !separatingMove(answers.move));
}

export function offerControls(queries: LiveQueries, mover: Body): void {
  byId('apply').addEventListener('click', () => {
    const move = queries.isFresh('move') && separatingMove(queries.answers.move);
    if (!move) return;
    mover.object.position.add(move);
    mover.moved();
  });
  const tolerance = byId<HTMLInputElement>('tolerance');
  tolerance.addEventListener('input', () => {
    const { valid } = tolerance.validity;
    tolerance.ariaInvalid = String(!valid);
    if (valid) queries.setTolerance(tolerance.value ? tolerance.valueAsNumber : undefined);
  });
}
