// Checking and copying rules, as far as can be done without the parts.
import { describe } from '../../math/errors.js';
import { type Path, RulesError } from './error.js';
import { LENGTH, type Quantity, readQuantity, VOLUME } from './quantity.js';
import { type Selection, SetReader } from './read-sets.js';
import type { ClashRules } from './types.js';
import {
  advice,
  type Fields,
  isText,
  readBoolean,
  readChoice,
  readFields,
  readList,
  unexpected,
} from './values.js';

const RULES_KEYS = ['$schema', 'sets', 'checks', 'except'];
const SCOPES = ['between', 'within', 'bodiesOf'] as const;
const CHECK_KEYS = ['name', ...SCOPES, 'tolerance', 'clearance', 'minVolume', 'except', 'optional'];
const EXCEPTION_KEYS = ['between', 'within'] as const;
const KINSHIPS = ['sameAssembly', 'host', 'sameSystem', 'sameFile'] as const;

export type Kinship = (typeof KINSHIPS)[number];

/** The pairs with a part in each. The two may be the same. */
export type Sides = [Selection, Selection];

export type Exception = Kinship | Sides;

export interface Check {
  name: string;
  scope: (typeof SCOPES)[number];
  sides: Sides;
  tolerance: Quantity | null;
  clearance: Quantity | null;
  minVolume: Quantity | null;
  except: Exception[];
  optional: boolean;
  path: Path;
}

export interface Rules {
  sets: Selection[];
  checks: Check[];
  except: Exception[];
}

/**
 * Throws a `RulesError` unless the value has the form of rules. `findClashes` does the same, so this
 * is for finding a mistake before the models are read.
 */
export function checkRules(rules: unknown): asserts rules is ClashRules {
  readRules(rules);
}

export function readRules(value: unknown): Rules {
  const fields = readFields(value, [], 'the rules', RULES_KEYS);
  if (fields.$schema !== undefined && !isText(fields.$schema)) {
    throw unexpected(fields.$schema, ['$schema'], 'the path of the schema');
  }
  const reader = new SetReader(fields.sets);
  const expected = 'a list of at least one check under "checks"';
  const checks = readList(fields.checks, ['checks'], expected, (check, path) =>
    readCheck(check, path, reader),
  );
  if (checks.length === 0) throw unexpected(checks, ['checks'], expected);
  const names = new Set<string>();
  for (const { name, path } of checks) {
    if (names.has(name)) {
      throw new RulesError([...path, 'name'], `an earlier check is named ${describe(name)} too.`);
    }
    names.add(name);
  }
  return { sets: reader.sets, checks, except: readExceptions(fields, [], reader) };
}

function readCheck(value: unknown, path: Path, reader: SetReader): Check {
  const fields = readFields(value, path, 'a check', CHECK_KEYS);
  const at = (key: string): Path => [...path, key];
  if (!isText(fields.name)) throw unexpected(fields.name, at('name'), 'a "name" for the check');
  const scope = readChoice(fields, path, 'a check', SCOPES);
  if (scope === 'bodiesOf' && fields.except !== undefined) {
    throw new RulesError(
      at('except'),
      'exceptions are for pairs of parts, not of bodies. Use "exclude" in the set.',
    );
  }
  return {
    name: String(fields.name),
    scope,
    sides: readSides(fields, scope, path, reader),
    tolerance: readQuantity(fields.tolerance, at('tolerance'), LENGTH),
    clearance: readQuantity(fields.clearance, at('clearance'), LENGTH),
    minVolume: readQuantity(fields.minVolume, at('minVolume'), VOLUME),
    except: readExceptions(fields, path, reader),
    optional: readBoolean(fields.optional, at('optional')),
    path,
  };
}

function readSides(fields: Fields, scope: Check['scope'], owner: Path, reader: SetReader): Sides {
  const [value, path] = [fields[scope], [...owner, scope]];
  if (scope !== 'between') {
    const set = reader.read(value, path);
    return [set, set];
  }
  if (!Array.isArray(value) || value.length !== 2) {
    throw unexpected(value, path, 'a list of two sets');
  }
  return [reader.read(value[0], [...path, 0]), reader.read(value[1], [...path, 1])];
}

function readExceptions({ except = [] }: Fields, owner: Path, reader: SetReader): Exception[] {
  const expected = 'a list of exceptions, such as [sameAssembly]';
  return readList(except, [...owner, 'except'], expected, (value, path) => {
    if (typeof value === 'string') {
      const kinship = KINSHIPS.find((name) => name === value);
      if (kinship) return kinship;
      throw new RulesError(
        path,
        `${describe(value)} is not an exception. ${advice(value, KINSHIPS)}`,
      );
    }
    const fields = readFields(value, path, 'an exception', EXCEPTION_KEYS);
    const scope = readChoice(fields, path, 'an exception', EXCEPTION_KEYS);
    return readSides(fields, scope, path, reader);
  });
}
