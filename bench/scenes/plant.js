// A generated assembly whose clashes are known by construction: floors of one-metre plates, each
// with a bearing, two walls, a ball and a housing on it. Every part has a mesh of its own.
import { Document, NodeIO } from '@gltf-transform/core';
import {
  BoxGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
} from 'three';
import { arraysOf } from './generated.js';
import { Random } from './random.js';

/** @import { Accessor } from '@gltf-transform/core' */
/** @import { BufferGeometry } from 'three' */
/** @import { Geometry } from '../types.js' */
/** @typedef {{ name: string, mesh: Geometry, position: [number, number, number] }} Part */
/** @typedef {{ parts: Part[], relations: Map<string, string> }} Plant */

/** Metres. Facets of a snug fit cross by under 0.3 mm, and no gap or clash is under 10 mm. */
export const TOLERANCE = 0.001;
const MISFIT = 0.02;

/** The whole plant is turned, so that no face lies along an axis. */
const TURN = new Random(7).rotation().toArray();

/** @type {(inner: number, outer: number, height: number, segments: number) => BufferGeometry} */
function tube(inner, outer, height, segments) {
  const corners = [
    [inner, 0],
    [outer, 0],
    [outer, height],
    [inner, height],
    [inner, 0],
  ];
  return new LatheGeometry(
    corners.map(([x, y]) => new Vector2(x, y)),
    segments,
  );
}

/** @type {(x: number, y: number, z: number, segments: number) => BufferGeometry} */
const block = (x, y, z, segments) =>
  new BoxGeometry(x, y, z, segments, segments, segments).translate(0, y / 2, 0);

/**
 * Names a pair, the earlier part first.
 * @type {(first: string, second: string) => string}
 */
export const pairName = (first, second) => `${first} | ${second}`;

/**
 * Stands the station's parts on y = 0. Each `relate` names the earlier part first.
 * @param {Random} random
 * @param {(name: string, geometry: BufferGeometry, x: number, y: number, z: number) => void} add
 * @param {(first: string, second: string, relation: string) => void} relate
 */
function buildStation(random, add, relate) {
  /** @type {(least: number, most: number) => number} */
  const between = (least, most) => least + (most - least) * random.next();
  /** Two fits in three are snug. @type {(first: string, second: string) => number} */
  const chooseGap = (first, second) => {
    const gap = [-MISFIT, 0, 0, 0, 0, MISFIT][random.index(6)];
    if (gap <= 0) relate(first, second, gap < 0 ? 'overlapping' : 'touching');
    return gap;
  };
  /** @type {(name: string, geometry: BufferGeometry, x: number, z: number) => void} */
  const stand = (name, geometry, x, z) => {
    add(name, geometry, x, 0, z);
    relate('plate', name, 'touching');
  };

  const thickness = between(0.06, 0.1);
  add('plate', block(1, thickness, 1, 1), 0, -thickness, 0);

  const shaft = between(0.06, 0.08);
  stand('bushing', tube(shaft + chooseGap('bushing', 'shaft'), 0.13, 0.25, 64), -0.22, -0.22);
  add('shaft', new CylinderGeometry(shaft, shaft, 0.5, 48, 6), -0.22, 0.3, -0.22);
  add('collar', tube(shaft + chooseGap('shaft', 'collar'), 0.15, 0.1, 56), -0.22, 0.4, -0.22);
  const ring = new TorusGeometry(0.2, between(0.03, 0.045), 16, 51).rotateX(Math.PI / 2);
  add('ring', ring, -0.22, 0.15, -0.22);

  const [height, depth] = [between(0.3, 0.6), between(0.08, 0.12)];
  stand('west wall', block(0.4, height, depth, 4), -0.2, 0.38);
  stand('east wall', block(0.4, height, depth, 4), 0.2 + chooseGap('west wall', 'east wall'), 0.38);

  const ball = between(0.07, 0.1);
  add('ball', new SphereGeometry(ball, 32, 16), 0.15, ball + chooseGap('plate', 'ball'), 0.15);

  const side = between(0.2, 0.3);
  stand('housing', block(side, side, side, 5), 0.27, -0.25);
  const choice = random.index(10);
  if (choice === 0) {
    stand('insert', block(side, side, side, 3), 0.27, -0.25);
    relate('housing', 'insert', 'duplicate');
  } else {
    const isInside = choice === 1;
    if (isInside) relate('housing', 'insert', 'b-inside-a');
    const y = isInside ? 0.05 : side + chooseGap('housing', 'insert');
    add('insert', block(0.1, between(0.06, 0.1), 0.1, 3), 0.27, y, -0.25);
  }
}

/**
 * `relations` has every pair that is not apart.
 * @param {number} width Stations along each side of a floor.
 * @param {number} floors
 * @returns {Plant}
 */
export function plant(width, floors) {
  const random = new Random(1);
  /** @type {Plant} */
  const { parts, relations } = { parts: [], relations: new Map() };
  for (let station = 0; station < width * width * floors; station++) {
    const column = station % width;
    const row = Math.floor(station / width) % width;
    const floor = Math.floor(station / width ** 2);
    buildStation(
      random,
      (name, geometry, x, y, z) =>
        parts.push({
          name: `${name} ${station}`,
          mesh: arraysOf(geometry),
          position: [column + x, floor + y, row + z],
        }),
      (a, b, relation) => relations.set(pairName(`${a} ${station}`, `${b} ${station}`), relation),
    );
    // A plate is flush with the plates beside it, and shares an edge with those at its corners.
    for (const [across, back] of [
      [-1, 0],
      [-1, -1],
      [0, -1],
      [1, -1],
    ]) {
      if (column + across < 0 || column + across >= width || row + back < 0) continue;
      const neighbour = station + across + width * back;
      relations.set(pairName(`plate ${neighbour}`, `plate ${station}`), 'touching');
    }
  }
  return { parts, relations };
}

/** @param {Plant} plant */
export function toGlb({ parts }) {
  const document = new Document();
  const buffer = document.createBuffer();
  /** @type {(type: 'VEC3' | 'SCALAR', array: Float32Array | Uint32Array) => Accessor} */
  const accessor = (type, array) =>
    document.createAccessor('', buffer).setType(type).setArray(array.slice());
  const root = document.createNode().setRotation(TURN);
  for (const { name, mesh, position } of parts) {
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', accessor('VEC3', mesh.positions))
      .setIndices(accessor('SCALAR', mesh.indices));
    const node = document.createNode(name).setTranslation(position);
    root.addChild(node.setMesh(document.createMesh().addPrimitive(primitive)));
  }
  document.createScene().addChild(root);
  return new NodeIO().writeBinary(document);
}
