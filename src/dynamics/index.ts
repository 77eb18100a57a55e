export { type ImpactBody, type ImpactResponse, resolveImpact } from './impact.js';
export { type MassOptions, massProperties, type MassProperties } from './mass.js';
export { Simulation } from './simulation.js';
export type { Body, BodyImpact, BodyOptions, Hinge, HingeOptions } from './types.js';
