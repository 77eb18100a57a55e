import { shapeFromGeometry } from 'solidhit/three';
import { BoxGeometry } from 'three';

export const count: number = shapeFromGeometry(new BoxGeometry()).triangleCount;

// @ts-expect-error The types are three's own, not `any`.
shapeFromGeometry('box');
