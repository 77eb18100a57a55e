import { Plane, Vector3 } from 'three';
import { byId } from '../../../shared/dom.js';
import { rayThrough, stepFor } from '../../view/handling.js';
import type { Stage } from '../../view/stage.js';
import type { Store } from '../store.js';
import type { Obstacle } from '../rules/obstacles.js';

const UP = new Vector3(0, 0, 1);

/** As seen from -y. */
const KEYS: Record<string, Vector3 | undefined> = {
  ArrowRight: new Vector3(1, 0, 0),
  ArrowLeft: new Vector3(-1, 0, 0),
  ArrowUp: new Vector3(0, 1, 0),
  ArrowDown: new Vector3(0, -1, 0),
  PageUp: UP,
  PageDown: new Vector3(0, 0, -1),
};

/** A drag on an obstacle slides it over the floor, or lifts it. Any other is left to the camera. */
export function handlePointers(stage: Stage, store: Store): void {
  const { canvas, camera } = stage;
  /** `grip` is from the obstacle's centre to where it was taken hold of. */
  let drag: { obstacle: Obstacle; grip: Vector3; pointerId: number } | null = null;

  const begin = (event: PointerEvent): void => {
    const { obstacles } = store.cell;
    const hit = !drag && event.isPrimary ? obstacles.pick(rayThrough(event, stage)) : null;
    if (hit) {
      const { obstacle, point } = hit;
      drag = { obstacle, grip: point.sub(obstacle.position), pointerId: event.pointerId };
      canvas.setPointerCapture(event.pointerId);
      canvas.dataset.over = 'held';
      store.change(() => (obstacles.selected = obstacle));
    }
    if (drag) event.stopImmediatePropagation();
  };
  canvas.addEventListener('pointerdown', begin, { capture: true });

  canvas.addEventListener('pointermove', (event) => {
    const { obstacles } = store.cell;
    const ray = rayThrough(event, stage);
    if (!drag && event.buttons === 0) canvas.dataset.over = obstacles.pick(ray) ? 'body' : '';
    if (event.pointerId !== drag?.pointerId || !obstacles.all.includes(drag.obstacle)) return;
    const { obstacle, grip } = drag;
    const lifting = byId<HTMLInputElement>('tool-lift').checked !== event.shiftKey;
    const normal = lifting ? camera.getWorldDirection(new Vector3()).setZ(0).normalize() : UP;
    const plane = new Plane().setFromNormalAndCoplanarPoint(
      normal,
      grip.clone().add(obstacle.position),
    );
    const to = ray.intersectPlane(plane, new Vector3())?.sub(grip);
    if (!to) return;
    store.change(() =>
      obstacles.move(obstacle, lifting ? obstacle.position.clone().setZ(to.z) : to),
    );
  });

  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== drag?.pointerId) return;
      drag = null;
      canvas.dataset.over = 'body';
    });
  }
}

/** The arrows move along the axes that look most like their own directions. */
export function handleKeys({ canvas, camera, orbit }: Stage, store: Store): void {
  canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { obstacles } = store.cell;
    const { selected } = obstacles;
    if (event.key.toUpperCase() === 'N') store.change(() => obstacles.selectNext());
    const way = KEYS[event.key];
    if (!way || !selected) return;
    event.preventDefault();
    const { x, y } = camera.position.clone().sub(orbit.target);
    const quarters = Math.round(Math.atan2(x, -y) / (Math.PI / 2));
    const step = way
      .clone()
      .applyAxisAngle(UP, (quarters * Math.PI) / 2)
      .round();
    step.multiplyScalar(stepFor(obstacles.reach));
    store.change(() => obstacles.move(selected, step.add(selected.position)));
  });
}
