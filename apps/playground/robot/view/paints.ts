import { DoubleSide, LineBasicMaterial, MeshLambertMaterial, MeshPhongMaterial } from 'three';
import { themeColour } from '../../../shared/theme.js';

/** Behind whatever is in the same place. */
const BEHIND = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 8 };

// A link's mesh may be open or inverted.
const glossy = (): MeshPhongMaterial =>
  new MeshPhongMaterial({ specular: 0x222222, shininess: 50, side: DoubleSide });
const faint = (): MeshPhongMaterial =>
  new MeshPhongMaterial({ ...BEHIND, transparent: true, opacity: 0.24, depthWrite: false });

/** Every material, by the name of its colour in the style sheet. */
export const PAINTS = {
  'robot-shell': glossy(),
  'robot-shade': glossy(),
  'robot-iron': glossy(),
  'part-a': glossy(),
  cut: glossy(),
  'robot-start': faint(),
  'robot-goal': faint(),
  'robot-obstacle': new MeshLambertMaterial(),
  'part-b': new MeshLambertMaterial(),
  'robot-floor': new MeshLambertMaterial(BEHIND),
  'robot-rings': new LineBasicMaterial({ transparent: true, opacity: 0.45 }),
};

export type Paint = keyof typeof PAINTS;

export function restylePaints(): void {
  for (const [name, { color }] of Object.entries(PAINTS)) color.set(themeColour(name));
}
