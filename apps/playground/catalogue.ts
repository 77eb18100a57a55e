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
      { sample: 'gear', position: [1, 0.15, 0.3], turn: [-55, 20, 10] },
    ],
  },
  {
    label: 'Flush',
    lesson: 'Faces that lie flush share points but no volume, so the shapes only touch.',
    bodies: [{ sample: 'bracket' }, { sample: 'box', position: [0, 0, 0] }],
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
      { sample: 'knot', position: [0.25, 0.1, 0], scale: 0.45 },
    ],
  },
  {
    label: 'Ball in a bowl',
    lesson: 'The way out is a small move back into the hollow, which a convex hull would fill.',
    bodies: [{ sample: 'bowl' }, { sample: 'sphere', position: [0.65, 0.1, 0.2] }],
  },
];
