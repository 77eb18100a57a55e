import { type Collider, type Shape, triangleMesh, World } from '../index.js';
import type { ModelMesh } from '../io/index.js';
import { solidMeshes } from './check-parts.js';
import type { FilePart, ModelFile } from './inputs.js';
import { partLabels } from './labels.js';
import { measure } from './measure.js';
import { type Assembly, keepCoordinates, reconcile } from './reconcile.js';
import { rounded } from './wording.js';

export interface Obstacle {
  part: FilePart;
  label: string;
  solid: boolean;
}

export interface Obstacles {
  world: World;
  assembly: Assembly;
  colliders: Map<Collider, Obstacle>;
  warnings: string[];
  dispose(): void;
}

export interface Placing {
  /** Metres in the unit of the files that declare none. */
  unit?: number;
  keepCoordinates?: boolean;
}

/** As ROS has it. */
const ROBOT_FRAME = { metersPerUnit: 1, up: 'z' } as const;
/** In metres. A model with no unit that reaches further is more likely in millimetres. */
const LIKELY_REACH = 30;

/** The models' parts in the robot's frame, solid where a clash check would have them so. */
export async function placeObstacles(models: ModelFile[], placing: Placing): Promise<Obstacles> {
  const declared = models.map((model) => ({
    ...model,
    metersPerUnit: model.metersPerUnit ?? placing.unit ?? null,
  }));
  const assembly = placing.keepCoordinates
    ? keepCoordinates(models)
    : reconcile(declared, ROBOT_FRAME);
  const parts = assembly.files.flatMap((file) => file.parts);
  const solids = await solidMeshes(parts);
  const labels = partLabels(parts);
  const world = new World();
  const shapes = new Map<ModelMesh, Shape>();
  const colliders = new Map<Collider, Obstacle>();
  for (const [i, part] of parts.entries()) {
    const { mesh, pose } = part;
    const solid = solids.has(mesh);
    const shape =
      shapes.get(mesh) ?? triangleMesh({ positions: mesh.positions, indices: mesh.indices, solid });
    shapes.set(mesh, shape);
    colliders.set(world.add({ shape, pose, fixed: true }), { part, label: labels[i], solid });
  }
  for (const shape of shapes.values()) shape.dispose();

  const warnings = assembly.files.flatMap(({ file, metersPerUnit, parts, warnings }) => {
    if (metersPerUnit !== null || parts.length === 0) return warnings;
    const { min, max } = measure(parts);
    const reach = Math.max(...min.map(Math.abs), ...max.map(Math.abs));
    if (reach <= LIKELY_REACH) return warnings;
    return [
      ...warnings,
      `${file}: it declares no unit, and in metres it reaches ${rounded(reach, 3)} m from the robot. ` +
        'If it is in millimetres, add --unit mm.',
    ];
  });
  return { world, assembly, colliders, warnings, dispose: () => world.dispose() };
}
