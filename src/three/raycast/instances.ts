// Meshes that are drawn many times. The instances of a geometry share its tree.
import {
  type BatchedMesh,
  Box3,
  type InstancedMesh,
  type Intersection,
  Matrix4,
  Ray,
  type Raycaster,
  Sphere,
} from 'three';
import { drawnElements, TRIANGLES } from './elements.js';
import { entersBox, missesSphere, sphereOf } from './meshes.js';
import { ObjectPick } from './pick.js';
import { TrianglePicker } from './triangles.js';

/** Covers the rounding of the quick test, so that it never overrules the one that follows. */
const SPHERE_PADDING = 1.001;

const meshRay = /* @__PURE__ */ new Ray();
const placement = /* @__PURE__ */ new Matrix4();
const frame = /* @__PURE__ */ new Matrix4();
const partSphere = /* @__PURE__ */ new Sphere();
const partBox = /* @__PURE__ */ new Box3();

/** Whether `meshRay`'s line passes far from a sphere under the matrix that starts at `at`. */
function passesFarFrom({ center, radius }: Sphere, m: ArrayLike<number>, at: number): boolean {
  const { origin, direction } = meshRay;
  let squaredNorm = 0;
  for (let i = at; i < at + 12; i += 4)
    squaredNorm += m[i] * m[i] + m[i + 1] * m[i + 1] + m[i + 2] * m[i + 2];
  const { x: p, y: q, z: r } = center;
  const x = m[at] * p + m[at + 4] * q + m[at + 8] * r + m[at + 12] - origin.x;
  const y = m[at + 1] * p + m[at + 5] * q + m[at + 9] * r + m[at + 13] - origin.y;
  const z = m[at + 2] * p + m[at + 6] * q + m[at + 10] * r + m[at + 14] - origin.z;
  const u = y * direction.z - z * direction.y;
  const v = z * direction.x - x * direction.z;
  const w = x * direction.y - y * direction.x;
  return u * u + v * v + w * w > SPHERE_PADDING * squaredNorm * radius * radius;
}

/** Null if the ray misses all the instances. Otherwise it sets `meshRay`. */
function startPick(
  mesh: InstancedMesh | BatchedMesh,
  raycaster: Raycaster,
  hits: Intersection[],
): ObjectPick | null {
  if (missesSphere(raycaster, sphereOf(mesh), mesh.matrixWorld)) return null;
  const pick = new ObjectPick(raycaster, hits);
  if (!pick.enter(mesh.matrixWorld)) return null;
  meshRay.copy(pick.ray);
  return pick;
}

function entersInstance(
  pick: ObjectPick,
  mesh: InstancedMesh | BatchedMesh,
  sphere: Sphere,
  box: Box3 | null,
): boolean {
  frame.multiplyMatrices(mesh.matrixWorld, placement);
  return !missesSphere(pick.raycaster, sphere, frame) && entersBox(pick, frame, box);
}

export function pickInstances(
  mesh: InstancedMesh,
  raycaster: Raycaster,
  hits: Intersection[],
): void {
  const pick = startPick(mesh, raycaster, hits);
  if (!pick) return;
  const { geometry, count } = mesh;
  const matrices = mesh.instanceMatrix.array;
  const sphere = sphereOf(geometry);
  const elements = drawnElements(geometry, TRIANGLES, null);
  const picker = new TrianglePicker(pick, mesh, null);
  picker.instanceField = 'instanceId';
  for (let id = 0; id < count; id++) {
    if (passesFarFrom(sphere, matrices, 16 * id)) continue;
    mesh.getMatrixAt(id, placement);
    if (!entersInstance(pick, mesh, sphere, geometry.boundingBox)) continue;
    picker.instance = id;
    picker.search(elements);
  }
  pick.finish();
}

function isLive(batch: BatchedMesh, id: number): boolean {
  // Every public method throws for an id that was deleted.
  return (batch as unknown as { _instanceInfo: { active: boolean }[] })._instanceInfo[id].active;
}

export function pickBatch(batch: BatchedMesh, raycaster: Raycaster, hits: Intersection[]): void {
  // A batch has no groups, so no material of a list is used.
  if (Array.isArray(batch.material)) return;
  const pick = startPick(batch, raycaster, hits);
  if (!pick) return;
  const elements = drawnElements(batch.geometry, TRIANGLES, null);
  const picker = new TrianglePicker(pick, batch, null);
  picker.instanceField = 'batchId';
  for (let id = 0, left = batch.instanceCount; left > 0; id++) {
    if (!isLive(batch, id)) continue;
    left--;
    if (!batch.getVisibleAt(id)) continue;
    const geometryId = batch.getGeometryIdAt(id);
    batch.getBoundingSphereAt(geometryId, partSphere);
    if (passesFarFrom(partSphere, batch.getMatrixAt(id, placement).elements, 0)) continue;
    const range = batch.getGeometryRangeAt(geometryId);
    const box = batch.getBoundingBoxAt(geometryId, partBox);
    if (!range || !entersInstance(pick, batch, partSphere, box)) continue;
    picker.instance = id;
    picker.search({ ...elements, geometryId, start: range.start, end: range.start + range.count });
  }
  pick.finish();
}
