import { Convex } from '../shapes/convex';

/** Takes a convex piece of A and one of B, which last only until it returns. */
export type PieceVisitor = (a: Convex, b: Convex) => void;
