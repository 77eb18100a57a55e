import { distance, intersects, type Shape, sphere } from 'solidhit';
import 'solidhit/worker';

export { findClashes } from 'solidhit/clash';
export { decompose } from 'solidhit/decompose';
export { Simulation } from 'solidhit/dynamics';
export { loadModel } from 'solidhit/io';
export { loadRobot } from 'solidhit/robot';
export { fitSphere } from 'solidhit/volumes';
export { WorkerPool } from 'solidhit/workers';

const ball: Shape = sphere({ radius: 1 });
export const hit: boolean = intersects(ball, null, ball, { position: [1, 0, 0] });
export const gap: number | undefined = distance(ball, null, ball, null)?.distance;

// @ts-expect-error The types are real ones, not `any`.
sphere({ radius: '1' });
