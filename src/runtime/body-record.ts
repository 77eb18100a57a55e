// The layouts of Body and Hinge in kernel/dynamics.

export const BODY_LENGTH = 166;

/** In the order of BodyType, after Vacant. */
export const BODY_TYPES = ['fixed', 'kinematic', 'dynamic'] as const;

/** Indices of a body's 32-bit words. */
export const TYPE = 0;
export const SHAPE = 1;
export const IS_ASLEEP = 2;
export const HAS_MOVED = 3;
export const IS_ISOTROPIC = 4;
export const IS_BALL = 5;

/** Indices of its float64s. Friction is followed by restitution and the two drags. */
export const FRICTION = 3;
export const RADIUS = 7;
export const SIZE = 8;
export const THICKNESS = 9;
export const STILL_FOR = 10;
export const INVERSE_MASS = 17;
export const ROLLING_RESISTANCE = 18;
export const VELOCITY = 20;
export const SPIN = 23;
export const FORCE = 32;
export const TORQUE = 35;
export const GROWTH = 41;
export const INVERSE_INERTIA = 50;
export const FRAME = 62;
export const CENTRE = 71;
export const FIT = 74;
export const POSE = 86;
export const LOCAL_INERTIA = 98;
export const LOCAL_INVERSE_INERTIA = 110;
export const ROTATION = 122;
export const STAY_TIME = 161;

export const HINGE_LENGTH = 130;

/** Indices of a hinge's float64s. Its first two words are its bodies. */
export const LIMITS = 2;
export const ANGLE = 4;
export const LOCAL_VECTORS = 6;
