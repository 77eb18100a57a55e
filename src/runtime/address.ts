/** A byte offset in the kernel's memory. Those from 2 GiB up come back negative. */
export type Address = number;

/** The kernel takes and returns booleans as 0 or 1. */
export type Flag = number;
