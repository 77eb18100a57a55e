// The kernel never allocates. Scratch is reserved at compile time; the rest comes from the runtime.

@unmanaged
export class Static {
  /** Room for one struct. Inlining gives each call site its own. */
  @inline
  static of<T>(): T {
    return changetype<T>(memory.data(offsetof<T>(), 16));
  }
}

export function addressOf<T>(struct: T): usize {
  return changetype<usize>(struct);
}

/** The struct that starts `bytes` after another. */
export function structAt<T, Base>(base: Base, bytes: usize): T {
  return changetype<T>(changetype<usize>(base) + bytes);
}

/** The structs that follow another's fields. */
export function structsAfter<T, Base>(base: Base): Structs<T> {
  return structAt<Structs<T>, Base>(base, offsetof<Base>());
}

/** Structs side by side. */
@unmanaged
export class Structs<T> {
  at(index: i32): T {
    return changetype<T>(changetype<usize>(this) + <usize>index * offsetof<T>());
  }

  /** The structs from `index` on. */
  from(index: i32): Structs<T> {
    return changetype<Structs<T>>(this.at(index));
  }
}

/** Numbers, SIMD rows or pointers side by side. */
@unmanaged
export class Values<T> {
  get(index: i32): T {
    return load<T>(changetype<usize>(this) + <usize>index * sizeof<T>());
  }

  set(index: i32, value: T): void {
    store<T>(changetype<usize>(this) + <usize>index * sizeof<T>(), value);
  }

  /** The values from `index` on. */
  from(index: i32): Values<T> {
    return changetype<Values<T>>(changetype<usize>(this) + <usize>index * sizeof<T>());
  }
}
