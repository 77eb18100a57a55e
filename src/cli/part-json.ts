import type { FilePart } from './inputs.js';

export interface PartJson {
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
  const { name, file, node } = part;
  return { name, file, triangles: triangleCount(part), solid, node };
}
