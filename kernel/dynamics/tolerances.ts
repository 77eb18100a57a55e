// Lengths are shares of a pair's size, which is about half the thickness of its thinner body.

/** Surfaces this close are touching. */
export const TOUCH: f64 = 1e-3;

/** Overlap is left alone up to here, so that resting bodies are not nudged on every step. */
export const SLOP: f64 = 4e-3;

/** The share of an overlap that one step undoes. All of it would overshoot where bodies turn. */
export const RECOVERY: f64 = 0.5;

/** And the most, as a share of the pair's size. */
export const MOST_RECOVERY: f64 = 0.25;

/** Overlap just past the slop is not worth a solve. */
export const WORTH_UNDOING: f64 = SLOP / 4;

/** Contacts are kept this far beyond a step's travel, for bodies that are jostled during it. */
export const MARGIN: f64 = 0.04;

/** A manifold is reused until its bodies have moved this far against each other. */
export const REUSE: f64 = 0.01;

/** On a curved surface the contact rolls away from the points that were kept. */
export const REUSE_CURVED: f64 = 1e-4;

/** How deep a sweep lets a pair sink that the solver already holds apart. */
export const SINK: f64 = 0.2;

/** A solve has converged when a pass changes no body's travel in a step by more. */
export const CONVERGED: f64 = 1e-6;

/** A pair that touches goes on doing so up to here, so that a rattle is not a string of events. */
export const PARTED: f64 = MARGIN / 2;

/** A joint this close to a limit is at it: in radians, or as a share of the smaller body's radius. */
export const AT_LIMIT: f64 = 1e-4;

/** Likewise, a joint this close to true is left alone: far too little to see. */
export const JOINT_SLOP: f64 = 2e-5;

/** Normals with a cosine above this belong to one contact. */
export const SAME_CONTACT: f64 = 0.95;

/**
 * How much depth counts against width in choosing a mesh's contacts. A step's margin reaches far up
 * a small body's rounded side, and on points chosen there it would sink and rock for ever.
 */
export const FOOT_WEIGHT: f64 = 8;

/**
 * Two meshes are searched this many grains, about one edge, past their nearest points. A fast body's
 * margin spans many edges, and all the pairs of triangles within it would take a hundred times longer.
 */
export const BAND: f64 = 3;

/** A gap is closed to this, which is touching with room for rounding either way. */
export const AIMED_GAP: f64 = TOUCH / 8;
