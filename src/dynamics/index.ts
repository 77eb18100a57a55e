export { type ImpactBody, type ImpactResponse, resolveImpact } from './impact.js';
export type {
  BallJointOptions,
  DistanceJointOptions,
  Hinge,
  HingeOptions,
  Joint,
  JointOptions,
  Motor,
  SliderOptions,
} from './joints/types.js';
export { type MassOptions, massProperties, type MassProperties } from './mass.js';
export { Simulation } from './simulation.js';
export type {
  Body,
  BodyImpact,
  BodyOptions,
  BodyPair,
  BodyType,
  PushOptions,
  Snapshot,
} from './types.js';
