// WebAssembly cannot prefetch. But in a loop that does nothing except read, the cache misses overlap,
// so a short pass ahead of the real work has the same effect.

const SINK = memory.data(4, 4);

/** Reads the first and last word of a struct. Give the result to `keep`. */
export function touch<T>(struct: T): i32 {
  const address = changetype<usize>(struct);
  return load<i32>(address) ^ load<i32>(address + offsetof<T>() - 4);
}

/** Stops the compiler from dropping the reads. */
export function keep(touched: i32): void {
  store<i32>(SINK, touched);
}
