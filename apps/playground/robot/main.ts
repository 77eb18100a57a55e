import { Object3D, Vector3 } from 'three';
import { byId } from '../../shared/dom.js';
import { offerThemes } from '../../shared/theme.js';
import { createStage } from '../view/stage.js';
import { heronWorkcell } from './arm/heron.js';
import { JointPanel } from './panels/joints.js';
import { ObstaclePanel } from './panels/obstacles.js';
import { PlannerPanel } from './panels/planner.js';
import { Readout } from './panels/readout.js';
import { SourcePanel } from './panels/source.js';
import { Store } from './store.js';
import { handleKeys, handlePointers } from './view/handling.js';
import { WorkcellView } from './view/workcell-view.js';

const VIEWPOINT = new Vector3(1, 0.3, 0.55);

// As in URDF. The camera, its orbit and the sky's light all take their up from this.
Object3D.DEFAULT_UP.set(0, 0, 1);

const store = new Store(await heronWorkcell());
const view = new WorkcellView();
const stage = createStage([view], { viewpoint: VIEWPOINT, aspect: 1.25, grid: false });

if (stage) {
  stage.scene.add(view.content);
  handlePointers(stage, store);
  handleKeys(stage, store);
}
store.watch(
  new SourcePanel(store),
  new JointPanel(store),
  new ObstaclePanel(store),
  new PlannerPanel(store),
  new Readout(store),
  view,
  { setWorkcell: () => stage?.frame(), show: () => stage?.invalidate() },
);
byId('frame').addEventListener('click', () => stage?.frame());
offerThemes(() => {
  view.restyle();
  stage?.invalidate();
});
