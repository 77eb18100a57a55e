import { box, capsule, cone, cylinder, type Shape, sphere } from 'solidhit';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  LatheGeometry,
  Shape as Outline,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  TorusKnotGeometry,
  Vector2,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { SAMPLE_LABELS, type SampleName } from '../catalogue.js';
import type { Model } from '../model.js';
import { buildModel } from './build-model.js';

const polar = (radius: number, angle: number): Vector2 =>
  new Vector2(radius * Math.cos(angle), radius * Math.sin(angle));

const extrude = (outline: Outline, depth: number): BufferGeometry =>
  new ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 16 }).center();

function gear(): BufferGeometry {
  const teeth = 10;
  const corners = Array.from({ length: teeth }, (_, tooth) =>
    [0, 0.17, 0.4, 0.57].map((share, corner) =>
      polar(corner % 3 ? 1 : 0.75, (2 * Math.PI * (tooth + share)) / teeth),
    ),
  );
  const outline = new Outline(corners.flat());
  outline.holes.push(new Outline().absarc(0, 0, 0.35, 0, 2 * Math.PI));
  return extrude(outline, 0.3);
}

function bracket(): BufferGeometry {
  const xs = [-1, 1, 1, -0.5, -0.5, -1];
  const ys = [-1, -1, -0.5, -0.5, 1, 1];
  return extrude(new Outline(xs.map((x, corner) => new Vector2(x, ys[corner]))), 1.5);
}

function bowl(): BufferGeometry {
  const steps = 12;
  const arc = (radius: number): Vector2[] =>
    Array.from({ length: steps + 1 }, (_, step) =>
      polar(radius, (Math.PI / 2) * (step / steps - 1)),
    );
  return new LatheGeometry([...arc(1.3), ...arc(1.12).reverse()], 48).center();
}

function sheet(): BufferGeometry {
  const geometry = new PlaneGeometry(2.5, 2.5, 32, 32).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    position.setY(i, 0.2 * Math.sin(3 * position.getX(i)) * Math.cos(3 * position.getZ(i)));
  }
  return geometry;
}

const GEOMETRIES: Record<SampleName, () => BufferGeometry> = {
  knot: () => new TorusKnotGeometry(0.75, 0.17, 140, 16),
  ring: () => new TorusGeometry(1, 0.2, 20, 64),
  bowl,
  gear,
  bracket,
  wall: () => new BoxGeometry(2, 1.5, 0.25),
  sheet,
  rope: () => new TorusKnotGeometry(0.85, 0.1, 2500, 40, 3, 7),
  sphere: () => new SphereGeometry(0.5, 48, 24),
  box: () => new BoxGeometry(1, 1, 1),
  capsule: () => new CapsuleGeometry(0.35, 1, 12, 48),
  cylinder: () => new CylinderGeometry(0.5, 0.5, 1.5, 48),
  cone: () => new ConeGeometry(0.6, 1.5, 48),
};

const PRIMITIVES: Partial<Record<SampleName, () => Shape>> = {
  sphere: () => sphere({ radius: 0.5 }),
  box: () => box({ halfExtents: [0.5, 0.5, 0.5] }),
  capsule: () => capsule({ radius: 0.35, halfHeight: 0.5 }),
  cylinder: () => cylinder({ radius: 0.5, halfHeight: 0.75 }),
  cone: () => cone({ radius: 0.6, halfHeight: 0.75 }),
};

export function makeSample(name: SampleName): Model {
  // Welding closes the seams that three.js leaves for its normals and textures.
  const welded = mergeVertices(GEOMETRIES[name]().deleteAttribute('normal').deleteAttribute('uv'));
  using primitive = PRIMITIVES[name]?.();
  return buildModel(
    {
      name: SAMPLE_LABELS[name],
      positions: Float64Array.from(welded.attributes.position.array),
      indices: Uint32Array.from(welded.index?.array ?? []),
      file: null,
    },
    { primitive },
  );
}
