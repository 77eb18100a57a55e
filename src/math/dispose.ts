/// <reference lib="esnext.disposable" preserve="true" />

/** Where the engine lacks Symbol.dispose, compiled `using` looks for this one. */
export const DISPOSE: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose');
