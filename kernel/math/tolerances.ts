// Each tolerance, once, with its reason. Bounds that are derived from rounding are in bounds.ts.

// Convex sets. Lengths are shares of the pair's size: see `sizeOf`.

/** A support point is a handful of roundings from the true one. Sets this close count as touching. */
export const TOUCHING: f64 = 4 * f64.EPSILON;

/** Where rounding stops the search on a curved surface, an unproven gap this small is none. */
export const UNPROVEN_GAP: f64 = 1e-10;

/** A depth is final when its two bounds are this close. */
export const DEPTH_ACCURACY: f64 = 1e-13;

/** A bound this close, as a share of the smaller set, prunes almost as well as the distance. */
export const PRUNING_ACCURACY: f64 = 0.01;

/** A pair that could only be nearer by rounding is not worth visiting, and there may be millions. */
export const DISTANCE_TIE: f64 = 16 * TOUCHING;

/** How far clear polishing holds the sets, as a share of their size: enough to give a sharp normal. */
export const POLISHING_GAP: f64 = 1e-3;

// Poses.

/** A float32 rotation is this far from keeping a sphere round, and is taken to. */
export const MOST_ROUND_DISTORTION: f64 = 2e-6;

/** A float64 rotation is this far from keeping angles. */
export const ROTATION_DISTORTION: f64 = 32 * f64.EPSILON;

// Faces and edges.

/** Under this, a face of EPA's polytope is a sliver. Any other's normal is right to 200 ε. */
export const SLIVER_SQUARED_SINE: f64 = 1e-3;

/** The squared sine under which two edges are parallel, and span no axis. */
export const NO_AXIS_SQUARED_SINE: f64 = 1e-24;

/** The sine of the widest angle at which two edges lie along each other, rather than cross. */
export const ALIGNED_EDGES_SINE: f64 = 0.02;

/** The cosine of the steepest face whose height can be read off without magnifying rounding much. */
export const LEAST_FACING_COSINE: f64 = 0.05;

/** A hull's facets within this angle are one face, as those of a float32 model are meant to be. */
export const ONE_FACE_ANGLE: f64 = 1e-4;

/** A triangle thinner than this, for its length, has no normal worth trusting. */
export const THINNEST_TRIANGLE: f64 = 1e-9;

// The surface of a compound.

/** Children closer than this share of their size are joined: it is well above a hit's rounding. */
export const CHILD_SEAM: f64 = 1e-10;

/** A ray at a smaller angle to a face runs along it, rather than across its seam. */
export const GRAZING_SINE: f64 = 1e-6;

/** Distances this close, relatively, are the same. It is above the accuracy of a hit. */
export const SAME_EXIT_DISTANCE: f64 = 1e-11;

/** Unit normals that differ by less than this have no crease worth aiming at. */
export const LEAST_CREASE_SINE: f64 = 1e-6;

// The search for a move that separates concave shapes.

/** The gap that a searched move leaves, as a share of the smaller shape. */
export const MOVE_SKIN: f64 = 1e-10;

/** A search ends when a round shortens the move by less than this share. */
export const LEAST_MOVE_GAIN: f64 = 1e-5;

/** Normals whose squared sine is smaller are parallel, as far as rounding can tell. */
export const NO_LINE_SQUARED_SINE: f64 = 1e-20;

/** A plane is respected within this share of the move's length, so that a repeated one is no conflict. */
export const PLANE_SLACK: f64 = 64 * f64.EPSILON;

// Meshes and rays.

/** Stands in for the size of a single point, so that units and tolerances stay above zero. */
export const LEAST_SIZE: f64 = 1e-100;

/** A ratio of heights is computed in float64 when that is this accurate. */
export const RATIO_ACCURACY: f64 = 1e-12;

/** Beside a lone sheet the winding number nears a half, and rounding must not carry it over. */
export const INSIDE_WINDING: f64 = 0.5 + 1e-12;

/** How far in front of a triangle, in radii and in rounding steps, to ask which side is solid. */
export const SIDE_PROBE_RADII: f64 = 1e-9;
export const SIDE_PROBE_NOISES: f64 = 4;

// Shape casts.

/** The least tolerance, as a share of the shapes' size. Four slops are 5 times DEPTH_ACCURACY. */
export const CAST_SIZE_SHARE: f64 = 2e-12;

/** And of a cylinder's or cone's, whose side can stall GJK: the hit gap stays above UNPROVEN_GAP. */
export const CAST_RULED_SHARE: f64 = 5e-10;

/** And of the coordinates and the length of the path, so that a slop is 16 roundings of those. */
export const CAST_PLACE_SHARE: f64 = 256 * f64.EPSILON;

/** Faces drawn flush overlap by up to this share of their coordinates: a few float32 roundings. */
export const FLUSH_SHARE: f64 = 4 * <f64>f32.EPSILON;

/** But an overlap of more than this share of the smaller shape's radius is never rounding. */
export const MOST_FLUSH_SHARE: f64 = 1e-4;

/** A move at a smaller angle to a face runs along it, as far as float32 corners can tell. */
export const SLIDING_SINE: f64 = 2e-6;

/** Covers the gap that a searched penetration leaves, as a share of the smaller shape's radius. */
export const FREED_TOLERANCE: f64 = 1e-9;

/** In a polar decomposition, each step squares the error, so one that changes this little leaves none. */
export const POLAR_CONVERGENCE: f64 = 1e-9;

/** A turn, or a relative change of stretch, this small is the rounding of the poses. */
export const UNCHANGED_POSE: f64 = 16 * f64.EPSILON;

/** Two half-spaces whose normals part more slowly than this stay parallel, but for rounding. */
export const PARALLEL_TILT_RATE: f64 = 64 * f64.EPSILON;

/** Planes whose gaps differ by this share of a slop are equally good. */
export const PLANE_TIE_SLOPS: f64 = 0.125;

/** A normal further than this from that of the face that is hit was a seam's, passed on the way. */
export const SAME_CONTACT_COSINE: f64 = 0.9;

/** Radii that differ only by rounding have a ratio above this. */
export const SAME_RADIUS_RATIO: f64 = 0.999;

// Robots.

/** A bound is grown by this share of its size: above UNPROVEN_GAP, and the drift of a long chain's axes. */
export const BOUND_SIZE_SHARE: f64 = 1e-9;

/** And by this share of its coordinates, since it and its shape are posed by different sums. */
export const BOUND_PLACE_SHARE: f64 = 256 * f64.EPSILON;

/** A float32 gap to a box is right to this share of itself and of the coordinates: 16 roundings. */
export const BOX_GAP_ROUNDING: f64 = 8 * <f64>f32.EPSILON;

/** Float32 can square a gap from the inverse of this up to this. */
export const MAX_BOX_GAP: f32 = 1e18;

/** In metres. A moving pair that stays this close to contact for many steps counts as touching. */
export const MOTION_TOLERANCE: f64 = 1e-6;

/** A motion stops this far short of contact, in metres: above UNPROVEN_GAP for shapes of a robot's size. */
export const LEAST_MOTION_GAP: f64 = 1e-9;

/** And this share of the coordinates, for the rounding of the poses. */
export const MOTION_PLACE_SHARE: f64 = 64 * f64.EPSILON;
