// Half-edge 3f + i runs from corner i of face f to the next corner.

export const faceOf = (halfEdge: number): number => (halfEdge / 3) | 0;

export const following = (halfEdge: number): number =>
  halfEdge % 3 === 2 ? halfEdge - 2 : halfEdge + 1;
