// Tolerances of contact generation. Lengths are shares of the smaller shape's radius.

/** Depths this close are equal: well above what GJK and EPA leave of rounding. */
export const SAME_DEPTH: f64 = 1e-9;

/** The depths over a flat float32 mesh differ by this much, and must not decide which points stay. */
export const MESH_TIE: f64 = 1e-6;

/** A round face's lowest point circles as it wobbles. Within this, points fixed on the rim are kept. */
export const RIM_TIE: f64 = 1e-4;

/** Normals within this angle are one: a seam between float32 faces cannot be told apart sooner. */
export const SAME_ANGLE: f64 = 2e-3;
export const SAME_NORMAL: f64 = 1 - (SAME_ANGLE * SAME_ANGLE) / 2;

/** A slope or a bend this slight is none, as in a flat float32 mesh that has been turned. */
export const LEVEL: f64 = 1e-5;

/** The sine and cosine of 10 degrees. Within it, one set of points supports for both normals. */
export const LIKE_SLOPE: f64 = 0.1726;
export const LIKE_NORMAL: f64 = 0.985;

/** Manifolds less than twice this apart are in one place. */
export const LINK: f64 = 0.05;

/** An overlap under this is best undone the way that it came. */
export const SHALLOW: f64 = 0.1;

/** Points closer than this across the normal support no better than one. */
export const LEAST_SPACING: f64 = 2e-3;

/** How much depth counts against width, so that a foot is chosen and not the wall above it. */
export const DEPTH_WEIGHT: f64 = 0.5;

/** Pieces are joined across this share of their own shape's radius, as the seams of a solid are. */
export const SEAM: f64 = 2e-6;

/** But a gap that is this wide for the smaller shape is a real one. */
export const WIDEST_SEAM: f64 = 1e-3;
