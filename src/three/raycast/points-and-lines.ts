// Points and segments, which are hit within a threshold of the ray.
import {
  type Intersection,
  type Line,
  type LineLoop,
  type LineSegments,
  type Points,
  type Raycaster,
  Vector3,
} from 'three';
import { drawnElements, type Elements, POINTS, SEGMENTS, STRIP, vertexAt } from './elements.js';
import { missesSphere, sphereOf } from './meshes.js';
import { ObjectPick } from './pick.js';
import { readyTree } from './tree-cache.js';

const from = /* @__PURE__ */ new Vector3();
const to = /* @__PURE__ */ new Vector3();
const onRay = /* @__PURE__ */ new Vector3();
const onSegment = /* @__PURE__ */ new Vector3();

function startPick(
  object: Points | Line,
  threshold: number,
  raycaster: Raycaster,
  hits: Intersection[],
): ObjectPick | null {
  const { geometry, matrixWorld } = object;
  if (missesSphere(raycaster, sphereOf(geometry), matrixWorld, threshold)) return null;
  const pick = new ObjectPick(raycaster, hits);
  pick.radius = Math.abs(threshold / matrixWorld.getMaxScaleOnAxis());
  return pick.radius >= 0 && pick.enter(matrixWorld) ? pick : null;
}

function search(pick: ObjectPick, elements: Elements, test: (offset: number) => void): void {
  const { start, end, topology } = elements;
  const tree = readyTree(elements);
  if (!tree) for (let offset = start; offset < end; offset += topology.stride) test(offset);
  tree?.search(pick, (offsets, count) => {
    for (let i = 0; i < count; i++) if (offsets[i] >= start && offsets[i] < end) test(offsets[i]);
  });
}

export function pickPoints(object: Points, raycaster: Raycaster, hits: Intersection[]): void {
  const pick = startPick(object, raycaster.params.Points.threshold, raycaster, hits);
  if (!pick) return;
  const { geometry } = object;
  search(pick, drawnElements(geometry, POINTS, null), (offset) => {
    const index = vertexAt(geometry, offset);
    const squared = pick.ray.distanceSqToPoint(
      from.fromBufferAttribute(geometry.attributes.position, index),
    );
    if (!(squared < pick.radius * pick.radius)) return;
    const distance = pick.measure(
      pick.ray.closestPointToPoint(from, onRay).applyMatrix4(pick.frame),
    );
    if (distance < 0) return;
    const point = onRay.clone();
    const distanceToRay = Math.sqrt(squared);
    pick.add(
      {
        distance,
        distanceToRay,
        point,
        index,
        face: null,
        faceIndex: null,
        barycoord: null,
        object,
      },
      offset,
    );
  });
  pick.finish();
}

export function pickLine(object: Line, raycaster: Raycaster, hits: Intersection[]): void {
  const pick = startPick(object, raycaster.params.Line.threshold, raycaster, hits);
  if (!pick) return;
  const { geometry } = object;
  const test = (index: number, next = index + 1): void => {
    from.fromBufferAttribute(geometry.attributes.position, vertexAt(geometry, index));
    to.fromBufferAttribute(geometry.attributes.position, vertexAt(geometry, next));
    const squared = pick.ray.distanceSqToSegment(from, to, onRay, onSegment);
    if (!(squared <= pick.radius * pick.radius)) return;
    const distance = pick.measure(onRay.applyMatrix4(pick.frame));
    if (distance < 0) return;
    const point = onSegment.clone().applyMatrix4(pick.frame);
    pick.add(
      { distance, point, index, face: null, faceIndex: null, barycoord: null, object },
      index,
    );
  };
  const topology = (object as LineSegments).isLineSegments ? SEGMENTS : STRIP;
  const elements = drawnElements(geometry, topology, null);
  // The last corner starts no segment but the one that closes a loop.
  elements.end--;
  search(pick, elements, test);
  if ((object as LineLoop).isLineLoop) test(elements.end, elements.start);
  pick.finish();
}
