// Tolerances of contact generation. Lengths are shares of the smaller shape's radius.

/** Depths this close are equal: well above what GJK and EPA leave of rounding. */
export const SAME_DEPTH: f64 = 1e-9;

/** The depths over a flat float32 mesh differ by this much, and must not decide which points stay. */
export const MESH_TIE: f64 = 1e-6;

/** A round face's lowest point circles as it wobbles. Within this, points fixed on the rim are kept. */
export const RIM_TIE: f64 = 1e-4;

/** A normal within this angle of a triangle's is the triangle's: a seam cannot be told apart sooner. */
const SNAP_ANGLE: f64 = 2e-3;
export const SAME_NORMAL: f64 = 1 - (SNAP_ANGLE * SNAP_ANGLE) / 2;

/** Points closer than this across the normal support no better than one. */
export const LEAST_SPACING: f64 = 2e-3;

/** How much depth counts against width, so that a foot is chosen and not the wall above it. */
export const DEPTH_WEIGHT: f64 = 0.5;
