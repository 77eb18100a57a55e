import type { PartIdentity } from '../io/index.js';
import type { FilePart } from './inputs.js';

export interface PartJson extends Omit<PartIdentity, 'supertypes' | 'assemblyTypes'> {
  name: string;
  file: string;
  triangles: number;
  solid: boolean;
  node?: number;
}

export const JSON_VERSION = 1;

const triangleCount = ({ mesh }: FilePart): number => mesh.indices.length / 3;

export const totalTriangles = (parts: readonly FilePart[]): number =>
  parts.reduce((sum, part) => sum + triangleCount(part), 0);

export function partJson(part: FilePart, solid: boolean): PartJson {
  const { name, file, node, id, type, storey, systems, parent, parentName, host } = part;
  const identity = { id, type, storey, systems, parent, parentName, host };
  return { name, file, triangles: triangleCount(part), solid, node, ...identity };
}
