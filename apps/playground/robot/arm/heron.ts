import { loadRobot } from 'solidhit/robot';
import { Workcell } from '../rules/workcell.js';
import srdf from './heron.srdf?raw';
import urdf from './heron.urdf?raw';

/** The page's own arm, with a path planned over the wall. */
export async function heronWorkcell(): Promise<Workcell> {
  const cell = new Workcell(await loadRobot(urdf, { srdf }));
  cell.goal = cell.robot.states.get('place') ?? null;
  cell.findPath();
  return cell;
}
