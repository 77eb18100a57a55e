export { massProperties, type MassProperties } from './mass.js';
