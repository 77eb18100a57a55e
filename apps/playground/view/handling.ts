import { MathUtils, Plane, Quaternion, type Ray, Raycaster, Vector2, Vector3 } from 'three';
import type { Body } from '../body.js';
import type { Selection } from '../panels/selection.js';
import type { Stage } from './stage.js';

const RADIANS_PER_PIXEL = 0.01;
export const KEY_DEGREES = 5;

/** For each key, the way it moves a body, and the axis that it turns one about. */
const KEYS: Record<string, { along: Vector3; about: Vector3 } | undefined> = {
  ArrowRight: { along: new Vector3(1, 0, 0), about: new Vector3(0, 1, 0) },
  ArrowLeft: { along: new Vector3(-1, 0, 0), about: new Vector3(0, -1, 0) },
  ArrowUp: { along: new Vector3(0, 1, 0), about: new Vector3(-1, 0, 0) },
  ArrowDown: { along: new Vector3(0, -1, 0), about: new Vector3(1, 0, 0) },
  PageUp: { along: new Vector3(0, 0, -1), about: new Vector3(0, 0, 1) },
  PageDown: { along: new Vector3(0, 0, 1), about: new Vector3(0, 0, -1) },
};

/** A round length that suits a scene of this size. */
export const stepFor = (size: number): number => 10 ** Math.round(Math.log10(size / 10)) / 2;

function turn({ object }: Body, axis: Vector3, angle: number): void {
  object.quaternion.premultiply(new Quaternion().setFromAxisAngle(axis, angle)).normalize();
}

export function rayThrough({ clientX, clientY }: PointerEvent, { canvas, camera }: Stage): Ray {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const at = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  const caster = new Raycaster();
  camera.updateMatrixWorld();
  caster.setFromCamera(at, camera);
  return caster.ray;
}

/** The nearest body under the pointer, unless `within` is there too and could not be reached. */
function bodyAt(ray: Ray, bodies: Body[], within?: Body): { body: Body; point: Vector3 } | null {
  const hits = bodies
    .flatMap((body) => {
      const point = body.pick(ray);
      return point ? { body, point } : [];
    })
    .sort((p, q) => p.point.distanceTo(ray.origin) - q.point.distanceTo(ray.origin));
  return hits.find(({ body }) => body === within) ?? hits[0] ?? null;
}

/** A drag on a body moves or turns it. Any other is left to the camera. */
export function handlePointers(
  stage: Stage,
  selection: Selection,
  innerBody: () => Body | undefined,
): void {
  const { canvas, camera } = stage;
  let drag: { body: Body; point: Vector3; last: PointerEvent; turning: boolean } | null = null;
  const hitBy = (event: PointerEvent): ReturnType<typeof bodyAt> =>
    bodyAt(rayThrough(event, stage), selection.bodies, innerBody());

  const begin = (event: PointerEvent): void => {
    const hit = !drag && event.isPrimary ? hitBy(event) : null;
    if (hit) {
      const turning = selection.turning !== (event.shiftKey || event.button === 2);
      drag = { ...hit, last: event, turning };
      selection.select(hit.body);
      canvas.setPointerCapture(event.pointerId);
      canvas.dataset.over = 'held';
    }
    if (drag) event.stopImmediatePropagation();
  };
  canvas.addEventListener('pointerdown', begin, { capture: true });

  canvas.addEventListener('pointermove', (event) => {
    if (!drag && event.buttons === 0) canvas.dataset.over = hitBy(event) ? 'body' : '';
    if (event.pointerId !== drag?.last.pointerId) return;
    const { body, point, last } = drag;
    if (drag.turning) {
      const axis = new Vector3(event.clientY - last.clientY, event.clientX - last.clientX, 0);
      const angle = RADIANS_PER_PIXEL * axis.length();
      turn(body, axis.normalize().applyQuaternion(camera.quaternion), angle);
    } else {
      const facing = camera.getWorldDirection(new Vector3());
      const plane = new Plane().setFromNormalAndCoplanarPoint(facing, point);
      const to = rayThrough(event, stage).intersectPlane(plane, new Vector3()) ?? point;
      body.object.position.add(to.clone().sub(point));
      point.copy(to);
    }
    drag.last = event;
    body.moved();
  });

  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, ({ pointerId }) => {
      if (pointerId !== drag?.last.pointerId) return;
      drag = null;
      canvas.dataset.over = 'body';
    });
  }
}

export function handleKeys(stage: Stage, selection: Selection): void {
  stage.canvas.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const named = selection.bodies.find(({ label }) => label === event.key.toUpperCase());
    if (named) selection.select(named);
    const key = KEYS[event.key];
    if (!key) return;
    event.preventDefault();
    const { body } = selection;
    if (selection.turning !== event.shiftKey)
      turn(body, key.about, MathUtils.degToRad(KEY_DEGREES));
    else body.object.position.addScaledVector(key.along, stepFor(stage.size));
    body.moved();
  });
}
