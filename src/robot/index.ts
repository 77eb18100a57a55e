export { loadRobot } from './load.js';
export type {
  AttachOptions,
  CheckOptions,
  Configuration,
  LinkGeometry,
  LinkShape,
  LoadRobotOptions,
  Robot,
  RobotDistance,
  RobotImpact,
  RobotJoint,
  RobotPair,
  RobotPresence,
} from './types.js';
export { planPath, type PlanOptions } from './plan-path.js';
