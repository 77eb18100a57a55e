import {
  type BufferGeometry,
  Group,
  LineSegments,
  type Material,
  Mesh,
  type Object3D,
  Sphere,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Batch } from './batches.js';
import type { Materials } from './materials.js';

const thickLine = (linewidth: number): LineMaterial =>
  new LineMaterial({ linewidth, transparent: true, depthTest: false });

/** A cut has a pale border, to stand out on any colour. */
const cutBorder = thickLine(4.5);
export const cutCore = thickLine(2.5);

/** Objects that are drawn in the order given, after those of groups with a lower `order`. */
export function inOrder(
  order: number,
  objects: (Object3D & { geometry: BufferGeometry })[],
): Group {
  const group = new Group();
  group.renderOrder = order;
  objects.forEach((object, place) => {
    object.renderOrder = place;
    // Only the shader knows where the vertices go, so three.js can neither bound nor cull them.
    object.frustumCulled = false;
    object.geometry.boundingSphere = new Sphere();
    group.add(object);
  });
  return group;
}

const facesOf = (batches: Batch[], material: Material): Mesh[] =>
  batches.map(({ faces }) => new Mesh(faces, material));

const edgesOf = (batches: Batch[], material: Material): LineSegments[] =>
  batches.map(({ edges }) => new LineSegments(edges, material));

export function modelLayer(batches: Batch[], faces: Material, edges: Material): Group {
  return inOrder(0, [...facesOf(batches, faces), ...edgesOf(batches, edges)]);
}

/** The smaller parts are solid and the larger are glass, so that what lies within them shows. */
export function pairLayer(
  smaller: Batch[],
  larger: Batch[],
  lines: Float32Array,
  materials: Materials,
): Group {
  const cuts = lines.length > 0 ? new LineSegmentsGeometry().setPositions(lines) : null;
  return inOrder(1, [
    ...facesOf(smaller, materials.faces),
    ...edgesOf(smaller, materials.edges),
    ...facesOf(larger, materials.glassDepth),
    ...facesOf(larger, materials.glassBody),
    ...edgesOf(larger, materials.hiddenEdges),
    ...facesOf(larger, materials.glass),
    ...edgesOf(larger, materials.edges),
    ...(cuts ? [cutBorder, cutCore].map((material) => new LineSegments2(cuts, material)) : []),
  ]);
}

/** Duplicates fill the same space, so they share it in stripes. */
export function twinLayer(first: Batch, second: Batch, materials: Materials): Group {
  return inOrder(1, [
    new Mesh(first.faces, materials.faces),
    new Mesh(second.faces, materials.stripes),
    new LineSegments(first.edges, materials.edges),
  ]);
}

export function discardLayer(layer: Group): void {
  layer.removeFromParent();
  for (const object of layer.children) (object as Mesh).geometry.dispose();
}
