import { PerspectiveCamera, Vector3, type WebGLRenderer } from 'three';
import { element } from '../../shared/dom.js';
import { themeColour } from '../../shared/theme.js';
import type { Pair } from '../findings.js';
import { distanceToFit, FIELD_OF_VIEW, setDepthRange, type UpAxis } from './camera-rig.js';
import { focusOn } from './focus.js';
import { discardLayer } from './layers.js';
import type { ModelScene } from './model-scene.js';

const WIDTH = 800;
const HEIGHT = 600;

/** The side from which a BCF topic's camera looks, for each up axis. */
const CORNERS = { y: [0.48, 0.6, 0.64], z: [0.48, -0.64, 0.6] };

/** A PNG of a pair. It leaves the scene and the renderer's size changed. */
export async function takePicture(
  pair: Pair,
  scene: ModelScene,
  renderer: WebGLRenderer,
  up: UpAxis,
): Promise<Uint8Array> {
  if (renderer.getContext().isContextLost()) throw new Error('The 3D view has stopped drawing.');
  const focus = focusOn(pair, scene);
  const { center } = focus.frame;
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, WIDTH / HEIGHT);
  const distance = distanceToFit(camera, focus.frame);
  camera.up.set(0, Number(up === 'y'), Number(up === 'z'));
  camera.position.copy(center).addScaledVector(new Vector3().fromArray(CORNERS[up]), distance);
  camera.lookAt(center);
  setDepthRange(camera, distance, scene.whole);

  if (renderer.domElement.width !== WIDTH || renderer.domElement.height !== HEIGHT) {
    renderer.setDrawingBufferSize(WIDTH, HEIGHT, 1);
  }
  scene.present(focus, []);
  renderer.render(scene.root, camera);
  discardLayer(focus.layer);

  // The view's canvas is transparent, and is cleared once this task ends.
  const canvas = Object.assign(element('canvas', ''), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d', { alpha: false });
  if (context) {
    context.fillStyle = themeColour('stage-centre');
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.drawImage(renderer.domElement, 0, 0);
  }
  const png = context && (await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve)));
  if (!png) throw new Error('The browser gave no picture of the 3D view.');
  return new Uint8Array(await png.arrayBuffer());
}
