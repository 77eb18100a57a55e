export {
  type DebugDrawing,
  drawSimulation,
  drawWorld,
  type SimulationDrawingOptions,
  type WorldDrawingOptions,
} from './debug-drawing.js';
export { shapeFromGeometry } from './geometry.js';
export { drawContacts, drawCuts, drawVolumes } from './lines.js';
export type {
  ObjectSettings,
  ObjectTracker,
  TrackedObject,
  TrackOptions,
} from './tracker-types.js';
export { trackObjects } from './tracker.js';
export { acceleratedRaycast } from './raycast/accelerated-raycast.js';
