import { describe, SolidhitError, type SolidhitErrorCode } from '../math/errors.js';
import {
  badOption,
  checkCallback,
  checkKeys,
  readCountLimit,
  readOptions,
} from '../math/options.js';
import type { LoadOptions, Model, ModelLimits, Omission } from './types.js';

/** `loadModel` adds the format and the warnings, drops empty parts and checks the totals. */
export type Scene = Pick<Model, 'parts' | 'metersPerUnit' | 'up' | 'mapConversion'>;
export type Reader = (bytes: Uint8Array, context: ReadContext) => Scene | Promise<Scene>;

/** Such as "line 7" or "node 3". A function is called only for an error. */
export type Place = string | (() => string);

type Limits = Required<ModelLimits>;
type Peers = NonNullable<LoadOptions['peers']>;

const DEFAULT_LIMITS: Limits = {
  maxTriangles: 50_000_000,
  maxParts: 1_000_000,
  maxBytes: 2 ** 31,
  maxCorners: 10_000,
};

const LIMIT_KEYS = ['maxTriangles', 'maxParts', 'maxBytes', 'maxCorners'] as const;

/** Meshes compress about tenfold and a zip bomb a thousandfold. Small files may do as they like. */
const GREATEST_EXPANSION = 100;
const ALWAYS_UNPACKED_BYTES = 2 ** 24;

export const CUT_SHORT = 'It is cut short or damaged; copy or export it again.';

export const NOT_A_MESH = 'A point cloud has to be meshed first, or read with loadPoints.';

/** A file with a fault in every part would otherwise bury the report. */
const MOST_WARNINGS = 100;

/** What a reader knows of the file besides its bytes, and how it reports trouble. */
export class ReadContext {
  readonly name: string;
  readonly readFile: LoadOptions['readFile'];
  readonly peers: Peers;
  readonly limits: Limits;
  readonly warnings: string[] = [];
  readonly omitted: Omission[] = [];
  private readonly hasOwnByteLimit: boolean;

  /** The model that this is a side file of, and its path from there. */
  private owner: { context: ReadContext; path: string } | undefined;

  constructor(private readonly options: LoadOptions = {}) {
    const { name = 'model', readFile, limits, peers } = options;
    if (typeof name !== 'string') throw badOption('name', name, "the file's name as a string");
    checkCallback(readFile, 'readFile', 'a function from a relative path to its bytes');
    this.name = name || 'model';
    this.readFile = readFile;
    this.peers = readPeers(peers);
    this.limits = readLimits(limits);
    this.hasOwnByteLimit = limits?.maxBytes !== undefined;
  }

  /** For a file that this one refers to. Its warnings and omissions become this one's. */
  forSideFile(path: string): ReadContext {
    const name = `${this.name}, side file ${describe(path)}`;
    const inner = new ReadContext({ ...this.options, name });
    inner.owner = { context: this, path };
    return inner;
  }

  /** An error whose message is "name, place: problem". */
  error(problem: string, place?: Place, code: SolidhitErrorCode = 'INVALID_FILE'): SolidhitError {
    const where = typeof place === 'function' ? place() : place;
    return new SolidhitError(code, `${this.name}${where ? `, ${where}` : ''}: ${problem}`);
  }

  /** Repeats are dropped. */
  warn(message: string): void {
    const { warnings, owner } = this;
    if (owner) return owner.context.warn(`In ${describe(owner.path)}: ${message}`);
    if (warnings.length > MOST_WARNINGS || warnings.includes(message)) return;
    warnings.push(warnings.length < MOST_WARNINGS ? message : 'Further warnings are not listed.');
  }

  /** Records geometry that is lost, which unlike a warning is never dropped from a long list. */
  omit(name: string, reason: string): void {
    (this.owner?.context ?? this).omitted.push({ name, reason });
    this.warn(name ? `${describe(name)}: ${reason}` : reason);
  }

  // The checks keep no tally: a reader passes its total so far, before it allocates.

  checkTriangles(total: number, place?: Place): void {
    // Readers call this for every face.
    if (total <= this.limits.maxTriangles) return;
    this.check('maxTriangles', total, 'triangles or more', place);
  }

  checkParts(total: number, place?: Place): void {
    this.check('maxParts', total, 'parts or more', place);
  }

  checkBytes(total: number, place?: Place): void {
    this.check('maxBytes', total, 'bytes of data or more', place);
  }

  /** Unless the caller has set `maxBytes`, an archive is also held in proportion to its size. */
  mayUnpack(total: number, packed: number): boolean {
    const plausible = Math.max(ALWAYS_UNPACKED_BYTES, GREATEST_EXPANSION * packed);
    return total <= this.limits.maxBytes && (this.hasOwnByteLimit || total <= plausible);
  }

  checkUnpacked(total: number, packed: number, place?: Place): void {
    if (this.mayUnpack(total, packed)) return;
    this.checkBytes(total, place);
    throw this.error(
      `${packed} bytes would unpack to ${total}, and the limit is ${GREATEST_EXPANSION} times ` +
        `the file's size. If the file is sound, set limits.maxBytes to ${total} or more.`,
      place,
      'LIMIT_EXCEEDED',
    );
  }

  checkCorners(count: number, place?: Place): void {
    this.check('maxCorners', count, 'corners in one concave face', place);
  }

  private check(limit: keyof Limits, count: number, what: string, place?: Place): void {
    if (count <= this.limits[limit]) return;
    throw this.error(
      `the model has ${count} ${what}, and the limit is ${this.limits[limit]}. ` +
        `If the file is sound, raise limits.${limit}.`,
      place,
      'LIMIT_EXCEEDED',
    );
  }
}

function readLimits(given: ModelLimits = {}): Limits {
  checkKeys(given, "loadModel's limits", LIMIT_KEYS);
  const limits = { ...DEFAULT_LIMITS };
  for (const name of Object.keys(limits) as (keyof Limits)[]) {
    if (given[name] !== undefined) limits[name] = readCountLimit(given[name], `limits.${name}`);
  }
  return limits;
}

function readPeers(given: Peers | undefined): Peers {
  const peers = readOptions(given, "loadModel's peers", ['ifc', 'step']);
  for (const format of ['ifc', 'step'] as const) {
    readOptions(peers[format], `loadModel's peers.${format}`, ['load', 'wasmUrl']);
  }
  return peers;
}

/** What another's code threw, for a message. */
export const reasonOf = (cause: unknown): string =>
  cause instanceof Error ? cause.message : describe(cause);

export function withCause({ code, message }: SolidhitError, cause: unknown): SolidhitError {
  return new SolidhitError(code, message, { cause });
}
