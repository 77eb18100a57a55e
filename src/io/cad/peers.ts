import { SolidhitError } from '../../math/errors.js';
import { type ReadContext, reasonOf, withCause } from '../context.js';

const PACKAGES = { ifc: 'web-ifc', step: 'occt-import-js' };
type PeerFormat = keyof typeof PACKAGES;

/** Emscripten's hook for finding a module's WebAssembly. */
export type LocateFile = (() => string) | undefined;

/** Imports an optional peer, or takes the caller's, and starts it. */
export async function startPeer<Module, Instance>(
  format: PeerFormat,
  context: ReadContext,
  start: (module: Module, locateFile: LocateFile) => Promise<Instance>,
  what = format.toUpperCase(),
): Promise<Instance> {
  const name = PACKAGES[format];
  const { load, wasmUrl } = context.peers[format] ?? {};
  const fail = (problem: string, cause: unknown): SolidhitError =>
    withCause(context.error(problem, undefined, 'UNSUPPORTED'), cause);

  let module: unknown;
  try {
    // A name that bundlers cannot see keeps megabytes out of bundles that never read such a file.
    module = await (load ? load() : import(/* @vite-ignore */ /* webpackIgnore: true */ name));
  } catch (cause) {
    const advice = load
      ? `peers.${format}.load failed: ${reasonOf(cause)}.`
      : `Run "npm install ${name}" where solidhit is installed, or else "npm install solidhit ${name}". ` +
        `In a browser or a bundle, also pass it as the option peers.${format}.`;
    throw fail(`reading ${what} needs the package ${name}. ${advice}`, cause);
  }
  try {
    return await start(module as Module, wasmUrl === undefined ? undefined : () => String(wasmUrl));
  } catch (cause) {
    throw fail(
      `${name} did not start (${reasonOf(cause)}). In a browser, set peers.${format}.wasmUrl to the address of ${name}.wasm.`,
      cause,
    );
  }
}

/** Runs a peer on a file. Each file has an instance of its own, so a crash harms no other. */
export function guarded<T>(format: PeerFormat, context: ReadContext, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof SolidhitError) throw cause;
    const error = context.error(
      `${PACKAGES[format]} failed on this file (${reasonOf(cause)}). It is damaged or too large; export it again, or in parts.`,
    );
    throw withCause(error, cause);
  }
}
