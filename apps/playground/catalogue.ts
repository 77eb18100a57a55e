import type { Triple } from './model.js';

export const MESH_LABELS = {
  knot: 'Knot',
  ring: 'Ring',
  bowl: 'Bowl',
  gear: 'Gear',
  bracket: 'Bracket',
  wall: 'Wall',
  sheet: 'Wavy sheet (a surface)',
  rope: 'Rope (200,000 triangles)',
};

export const PRIMITIVE_LABELS = {
  sphere: 'Sphere',
  box: 'Box',
  capsule: 'Capsule',
  cylinder: 'Cylinder',
  cone: 'Cone',
};

export const SAMPLE_LABELS = { ...MESH_LABELS, ...PRIMITIVE_LABELS };
export type SampleName = keyof typeof SAMPLE_LABELS;

export interface Setting {
  sample: SampleName;
  position?: Triple;
  /** Degrees about x, y and z. */
  turn?: Triple;
  scale?: number;
}

export interface Preset {
  label: string;
  lesson: string;
  bodies: [Setting, Setting];
}

export const PRESETS: Preset[] = [
  {
    label: 'Knot and gear',
    lesson: 'Two concave meshes cut each other. One move of B, to its ghost, frees it.',
    bodies: [
      { sample: 'knot', position: [-0.6, 0, 0] },
      { sample: 'gear', position: [0.85, 0.1, 0.2], turn: [-70, 25, 10] },
    ],
  },
  {
    label: 'Flush',
    lesson: 'Faces that lie flush share points but no volume, so the shapes only touch.',
    bodies: [{ sample: 'bracket' }, { sample: 'box' }],
  },
  {
    label: 'Equal walls',
    lesson: 'No corner of either wall is inside the other, and still they overlap by 0.05.',
    bodies: [
      { sample: 'wall', position: [-1, 0, 0] },
      { sample: 'wall', position: [0.95, 0, 0] },
    ],
  },
  {
    label: 'Linked rings',
    lesson: 'Their boxes and convex hulls overlap deeply, but the rings themselves are apart.',
    bodies: [
      { sample: 'ring', position: [-0.6, 0, 0] },
      { sample: 'ring', position: [0.6, 0, 0], turn: [90, 0, 0] },
    ],
  },
  {
    label: 'Inside',
    lesson: 'No triangles meet, so there is no cut. A closed mesh is a solid, and B is in it.',
    bodies: [
      { sample: 'box', scale: 2 },
      { sample: 'knot', position: [0, 0.35, 0], turn: [-60, 0, 0], scale: 0.5 },
    ],
  },
  {
    label: 'Ball in a bowl',
    lesson: 'The way out is a small move back into the hollow, which a convex hull would fill.',
    bodies: [
      { sample: 'bowl', turn: [30, 0, 0] },
      { sample: 'sphere', position: [0.5, -0.05, -0.1] },
    ],
  },
];
