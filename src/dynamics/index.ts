export { type ImpactBody, type ImpactResponse, resolveImpact } from './impact.js';
export { massProperties, type MassProperties } from './mass.js';
