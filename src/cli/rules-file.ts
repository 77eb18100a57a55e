import { statSync } from 'node:fs';
import {
  checkRules,
  type CheckSummary,
  type ClashReport,
  type ClashRules,
  RulesError,
  type RulesProblem,
} from '../clash/index.js';
import { Refusal } from './exit-status.js';
import { explained } from './file-system.js';
import { readText } from './text-file.js';
import { unitName, volumeText, withUnit } from './units.js';
import { counted, grouped, listed, rounded } from './wording.js';
import { YamlText } from './yaml-text.js';

/** Room for some 10,000 named pairs. What is larger is most likely a model. */
const MOST_BYTES = 2 ** 20;

const LENGTH_DIGITS = 6;

/** The file of `--rules`, in YAML or JSON. It gives each problem in the rules a line and a column. */
export class RulesFile {
  readonly rules: ClashRules;
  private readonly source: YamlText;

  /** Refuses a damaged file, so call it before the models are read. */
  constructor(private readonly file: string) {
    this.source = new YamlText(file, readRulesText(file));
    const { value } = this.source;
    try {
      checkRules(value);
    } catch (error) {
      throw this.explain(error);
    }
    this.rules = value;
  }

  /** What to throw again for an error from `findClashes`. */
  explain(error: unknown): unknown {
    return error instanceof RulesError ? new Refusal(this.located(error.problem)) : error;
  }

  warnings({ rules }: ClashReport): string[] {
    return rules?.warnings.map((problem) => this.located(problem)) ?? [];
  }

  /** What each check was held to and left out, and the parts that none covered. */
  notes({ rules, parts }: ClashReport, metersPerUnit: number | null): string[] {
    if (!rules) return [];
    const notes = rules.checks.map((check) => noteOn(check, metersPerUnit));
    const { uncovered } = rules;
    if (uncovered.length === 0) return notes;
    const kinds = new Set(uncovered.map((i) => parts[i].type ?? parts[i].name));
    const subject = counted(uncovered.length, 'part is', 'parts are');
    return [...notes, `${subject} in no check of ${this.file}: ${listed([...kinds])}.`];
  }

  private located({ path, message }: RulesProblem): string {
    return `${this.source.placeOf(path)}: ${message}`;
  }
}

function readRulesText(file: string): string {
  const refusal = (cause: string): Refusal => new Refusal(`${file}: ${cause}`);
  const stats = explained(file, () => statSync(file));
  if (!stats.isFile() && !stats.isFIFO()) throw refusal('this is not a file. Name a rules file.');
  if (stats.size > MOST_BYTES) throw refusal('a rules file may have at most 1 MiB.');
  const { text } = readText(file);
  if (text.includes('\0')) {
    throw refusal('this is not text, or is UTF-16 with no byte order mark. Save it as UTF-8.');
  }
  // YAML counts a lone carriage return as a line break, but the parser does not.
  return text.replace(/\r\n?/g, '\n');
}

function noteOn(check: CheckSummary, metersPerUnit: number | null): string {
  const { name, tolerance, clearance, minVolume, tested, excepted, belowVolume } = check;
  const length = (value: number): string =>
    withUnit(rounded(value, LENGTH_DIGITS), unitName(metersPerUnit));
  const limits = [
    tolerance !== null && `tolerance ${length(tolerance)}`,
    clearance > 0 && `clearance ${length(clearance)}`,
  ].filter(Boolean);
  const counts = [
    `${counted(tested, 'near pair')} tested`,
    excepted > 0 && `${grouped(excepted)} excepted`,
    minVolume > 0 &&
      `${counted(belowVolume, 'clash', 'clashes')} under ${volumeText(minVolume, metersPerUnit)} dropped`,
  ].filter(Boolean);
  return `Check "${name}"${limits.length > 0 ? ` (${limits.join(', ')})` : ''}: ${counts.join(', ')}.`;
}
