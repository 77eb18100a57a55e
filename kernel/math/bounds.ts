// Rounding bounds of the float32 filters. A filter may only reject what certainly misses, or
// accept what certainly hits; everything else goes to exact arithmetic. Below, u = 2^-24 and
// e = 2^-53 are the unit roundoffs of float32 and float64.

const U: f64 = 1.0 / 16777216.0;
const E: f64 = 1.0 / 9007199254740992.0;

/**
 * A world vertex is three products and three sums, so each coordinate is off the ideal one by at
 * most 4e (|M||v| + |t|). The mesh's centre, which anchors its tree, is off by as much. Over three
 * coordinates that is 8 sqrt(3) e < 16e of the magnitude.
 */
export const WORLD_ROUNDING: f64 = 16 * E;

/**
 * Inverting a pose by its adjugate is off by under 12e times its skew (the product of the column
 * lengths over the determinant), and composing two maps adds under 20e.
 */
export const COMPOSITION_ROUNDING: f64 = 64 * E;

/**
 * How far a leaf's unpacked corner may be from the true one, as a share of the leaf's reach. Moving
 * it to the origin in float32 costs 9u. Packing rounds each coordinate by 2u, and then x and y by 8u
 * and z by 4u, which makes under 16u in length. Scaling there and back adds 4u.
 */
export const LEAF_BLUR: f32 = <f32>(29 * U);

/**
 * Every volume is grown by this share of its magnitude m = |centre| + summed half-extents. A leaf's
 * reach is at most sqrt(3) times the radius of anything that holds it, so fitting is off by under
 * 62u m: 51u in the leaf's corners, 7u in projecting them, 4u in the centre.
 * A test of two volumes that do overlap has |translation| <= mA + mB, and is off by under
 * 14u (mA + mB) in the moved centre, 8u in its offset along an axis, 16u in the radii from the
 * relative axes (9u turning, 3u projecting, 4u because stored axes are not quite orthonormal)
 * and 5u in summing radii. That is 105u. An oriented box's centre is placed by its axes. A file's
 * may be twice as far from orthonormal, and the third, a cross product, up to 13u in its square,
 * which adds under 45u. A box's relative axes are then within 32u of a rotation's (13u and 6u for the
 * boxes, 12u in turning and projecting), so taking the cross product of two for the third is off by
 * under 99u. That axis is the thinnest, at most a third of m, which adds 33u. Growing each half-extent
 * by x grows the radius along any unit axis by at least x, so the test itself needs no tolerance.
 */
export const VOLUME_PADDING: f32 = <f32>(192 * U);

/**
 * Each sign in a test of two leaves is that of (p x q) . d, where p and q are edges of leaves with
 * reaches r and s, so |p| <= 2r and |q| <= 2s, and d joins a corner of each leaf, so |d| <= L, the
 * reaches plus the distance between the origins. A corner is off by at most 36u of its reach: its
 * blur and, once turned, sqrt(3) u from the matrix and 3 sqrt(3) u from the arithmetic. An edge
 * is then off by 74u of its reach, p x q by (2 * 148 + 12) u rs with its own rounding, and d by
 * 36u L; the dot product and its sums add 7u |p x q| L. In all, (308 + 4 * 43) u rs L.
 */
export const LEAF_ROUNDING: f32 = <f32>(480 * U);

/**
 * Moving every corner by n moves p, q and d by 2n, and the product by at most 2n (PQ + PD + QD),
 * where P = 2(r + n), Q = 2(s + n) and D = L + 2n bound their lengths before and after. Since
 * PQ <= (P + Q) D, that is at most 8n (r + s + 2n) D.
 */
export const LEAF_NOISE_FACTOR: f32 = 8;

/**
 * A leaf's corner, seen down a ray from o in tree space. Its offset from o is off by under
 * (3|o| + 4) u in each coordinate, besides its blur: u|o| in the ray, and two sums of at most |o| + 2.
 * Shearing by a slope of at most 1 doubles that, and rounds by 4u (|o| + 1): under 16u (|o| + 1).
 */
export const SHEAR_ROUNDING: f64 = 16 * U;

/**
 * With corners off by n and no coordinate over m, ax by - ay bx is off by 4nm + 2nn, and rounds by
 * 4u mm, which is under nm since m <= 2 (|o| + 1). That is at most 5n (m + n).
 */
export const SHEAR_AREA_FACTOR: f32 = 5;

/**
 * An affine function of a point in tree space is off by this share of its terms' sizes: 29u in a
 * leaf's corner, u in narrowing each factor, and under 16u in the products, sums and quotients.
 */
export const SELECTION_ROUNDING: f64 = 64 * U;

/** Covers float32 underflow. Trees have a radius near 1, so this is far below any other term. */
export const UNDERFLOW_PADDING: f32 = 1e-30;

/** How much to grow a volume of this magnitude. */
export function paddingFor(magnitude: f32): f32 {
  return VOLUME_PADDING * magnitude + UNDERFLOW_PADDING;
}

/** Beyond this, cubes of coordinates could overflow float32, so the filters are switched off. */
export const LARGEST_FILTERED: f64 = 68719476736.0;

/** A tree has a radius of at most 1, so with this much slack no filter decides anything. */
export const BLIND_SLACK: f32 = 8;

/** Float32 matrices are distorted by about 1e-6; up to this, slack is cheaper than generality. */
export const MOST_SIMILAR_DISTORTION: f64 = 1e-4;

/**
 * Near-parallel edges have a short cross product, along which padding shrinks. So does every error
 * but one: with n = p x q, the radius takes p x n to be -q, which is off by |p . q| + ||p|^2 - 1|,
 * under 128u and one distortion (a shorter p only errs on the safe side). That is multiplied by the
 * thinnest half-extent, so adding this to the factor of a thicker one covers it.
 */
export const EDGE_TILT: f32 = <f32>(160 * U + MOST_SIMILAR_DISTORTION);

/** Shewchuk's bound (7 + 56e) e for a 3 by 3 determinant of differences, rounded up. */
export const ORIENT3D_ROUNDING: f64 = 8 * E;

/** Shewchuk's bound (3 + 16e) e for a 2 by 2 determinant of differences, rounded up. */
export const ORIENT2D_ROUNDING: f64 = 4 * E;

/**
 * A component of a normal is off by under 4e of its two products' magnitudes, as above. A dot
 * product of two normals has that twice, and 3e of its own.
 */
export const NORMALS_DOT_ROUNDING: f64 = 16 * E;

/**
 * A product that underflows is off by 5e-324, and may then be multiplied by a difference of world
 * coordinates: up to 1e81, since vertices and poses are limited to 1e40.
 */
export const FLOAT64_UNDERFLOW: f64 = 1e-240;

/** Covers narrowing a time to float32, the few roundings of a slab test, and a sort key's mark. */
export const RAY_TIME_PADDING: f64 = 1 + 4e-6;

/** Stands in for a zero speed along an axis; too small to move anything across a tree. */
export const LEAST_RAY_SPEED: f32 = 1e-20;

/** Stands in for a length whose square underflows float32. */
export const LEAST_FLOAT32_LENGTH: f32 = 1e-18;

/** More than the rounding of scaling a distance and narrowing it to float32. */
export const DISTANCE_ROUNDING: f64 = 1e-6;

/** Of a broad phase's boxes: twice float32's rounding, and more than it loses to underflow. */
export const BOX_ROUNDING: f32 = 2.4e-7;
export const BOX_UNDERFLOW: f32 = 1e-37;

/** Covers the few float64 roundings in a distance or time to a broad phase's box. */
export const BOX_KEY_ROUNDING: f64 = 4e-15;

/** Below this, the float64 triple product of unit vectors may have the wrong sign. */
export const SURE_TRIPLE_PRODUCT: f64 = 1e-13;

/**
 * With m the sum of a triangle's greatest coordinates, a corner's place in a diagonal view is off by
 * d < 7u m: 2u m from narrowing, and the rest from two sums. Twice the area, from edges whose
 * components sum to S, is then off by 2d S + 8dd, and rounds by 4u S 4m. That is under b (S + b) for
 * b = 32u m. It holds all the way from the true corners to the rounded ones, so both wind alike.
 */
export const STAR_ROUNDING: f32 = <f32>(32 * U);

/** A narrowed point's projection is off by under 5u of its terms' sizes, and a gap between two by 11u. */
export const AXIS_ROUNDING: f32 = <f32>(12 * U);
