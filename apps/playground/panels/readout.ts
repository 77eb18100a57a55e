import type { Relation } from 'solidhit';
import { byId, setText } from '../../shared/dom.js';
import type { Body } from '../body.js';
import { type LiveQueries, type QueryName, separatingMove, valueOf } from '../live-queries.js';
import type { Unit } from '../units.js';
import { counted, formatLength, formatNumber, formatTime, unitLabel } from '../wording.js';

const RELATIONS: Record<Relation, { label: string; tone: string }> = {
  apart: { label: 'Apart', tone: 'clear' },
  touching: { label: 'Touching', tone: 'close' },
  overlapping: { label: 'Overlapping', tone: 'overlapping' },
  'a-inside-b': { label: 'A inside B', tone: 'inside' },
  'b-inside-a': { label: 'B inside A', tone: 'inside' },
  duplicate: { label: 'Duplicate', tone: 'duplicate' },
};

type Wording = [value: string, detail: string];

type Worder = (answers: LiveQueries['answers'], unit: Unit | null) => Wording | undefined;

const WORDINGS: Record<QueryName, Worder> = {
  relation(answers, unit) {
    const found = valueOf(answers.relation);
    if (!found) return;
    const { label } = RELATIONS[found.relation];
    if (found.relation === 'apart') return [label, 'By more than the tolerance'];
    if (found.relation === 'touching') return [label, 'Within the tolerance'];
    return [label, found.depth > 0 ? `At least ${formatLength(found.depth, unit)} deep` : ''];
  },
  gap(answers, unit) {
    const gap = valueOf(answers.gap)?.distance;
    if (gap === undefined) return;
    return [formatLength(gap, unit), gap > 0 ? 'Between the nearest points' : 'They share a point'];
  },
  cut(answers) {
    const cut = valueOf(answers.cut);
    if (!cut) return;
    if (cut.count === 0) return ['None', 'No triangles meet'];
    const detail = cut.complete ? 'One for each pair of triangles that meet' : 'There are more';
    return [counted(cut.count, 'segment'), detail];
  },
  move(answers, unit) {
    const move = separatingMove(answers.move);
    if (!move) return ['None', 'B need not move'];
    const shortest = valueOf(answers.move)?.minimal;
    return [formatLength(move.length(), unit), shortest ? 'The shortest' : 'Short, and verified'];
  },
};

/** Says that the answers are not of a model's true size. A sample has none to mistake. */
function scaleNote({ label, model, scale, isFitted }: Body): string[] {
  if (isFitted) return [`${label} has no unit, and is scaled ×${formatNumber(scale)} to fit.`];
  return model?.file && scale !== 1 ? [`${label} is scaled ×${formatNumber(scale)}.`] : [];
}

export function showAnswers(queries: LiveQueries, bodies: Body[]): void {
  const { answers } = queries;
  const { unit } = bodies[0].conventions;
  const notes = bodies.flatMap(scaleNote);
  setText(byId('scaled'), notes.length > 0 ? `${notes.join(' ')} Lengths are as drawn.` : '');
  setText(byId('tolerance-unit'), unitLabel(unit));
  for (const name of Object.keys(WORDINGS) as QueryName[]) {
    const row = byId(name);
    const answer = answers[name];
    const failure = answer && 'error' in answer ? ['No answer', answer.error] : ['…', ''];
    const output = answer && 'output' in answer ? answer.output : null;
    const [value, detail] = (output && WORDINGS[name](answers, unit)) ?? failure;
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

export function clearTolerance(): void {
  const tolerance = byId<HTMLInputElement>('tolerance');
  tolerance.value = '';
  tolerance.dispatchEvent(new Event('input'));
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
  // The same number in another unit would be another tolerance.
  let { unit } = mover.conventions;
  mover.on('pose', () => {
    if (unit === mover.conventions.unit) return;
    ({ unit } = mover.conventions);
    clearTolerance();
  });
}
