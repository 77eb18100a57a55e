import { SolidhitError } from '../../math/errors.js';
import type { RulesProblem } from './types.js';

export type Path = RulesProblem['path'];

/** As it would be written in code, such as `rules.sets["dry walls"].class[1]`. */
function pathText(path: Path): string {
  const steps = path.map((step) =>
    /^[a-z_$][\w$]*$/i.test(String(step)) ? `.${step}` : `[${JSON.stringify(step)}]`,
  );
  return `rules${steps.join('')}`;
}

/** Rules that cannot be run. Its code is INVALID_OPTION. */
export class RulesError extends SolidhitError {
  /** The place and the cause apart, so that a reader of files can give a line and a column. */
  readonly problem: RulesProblem;

  /** @internal */
  constructor(path: Path, message: string) {
    super('INVALID_OPTION', `${pathText(path)}: ${message}`);
    this.problem = { path, message };
  }
}
