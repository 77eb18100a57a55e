// Fills the regions from every near pair of pieces of the scene's two shapes.
import { Convex } from '../../shapes/convex';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { PosedShape } from '../../shapes/posed-shape';
import { Static } from '../../memory/pointers';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { findNearest } from '../distance/distance';
import { takeStep } from './clock';
import { clearManifolds } from './manifolds';
import { collidePieces, forgetPieces } from './piece-pair';
import { radiusOf, scene } from './scene';
import { clearSuspects } from './suspects';

const convex = Static.of<Convex>();
const nearest = Static.of<Proximity>();

let pairCount = 0;

/** Less than the length of a typical edge. */
export function grainOf(shape: PosedShape): f64 {
  return radiusOf(shape) / (shape.isMesh ? sqrt(<f64>shape.mesh.triangleCount) : 1);
}

function visitPieces(a: Convex, b: Convex): void {
  pairCount++;
  if (takeStep()) collidePieces(a, b, cutoff.distance);
  else cutoff.stop();
  if (scene.isTooShallow) cutoff.stop();
}

/** Across a gap of many edges the pairs of triangles are countless, and the nearest support well enough. */
function reachBetweenMeshes(a: PosedShape, b: PosedShape, reach: f64): f64 {
  const grain = max(grainOf(a), grainOf(b));
  const band = max(scene.band * grain, scene.depthLimit);
  if (scene.lift.taxicab() > 0) return min(reach, min(scene.margin, band) + scene.slack + grain);
  if (reach <= band) return reach;
  return findNearest(a, b, reach, 0, NO_CACHE, nearest) ? min(reach, nearest.distance + band) : 0;
}

/** A ball or capsule cannot sink wholly through a face, and is near one that runs on beneath it. */
function reachFromConvex(shape: PosedShape, reach: f64): f64 {
  const depth = scene.depthLimit;
  const radius = convex.setShape(shape).rounding;
  return depth < radius ? max(scene.widestGap, (depth * depth) / (2 * radius) + scene.tie) : reach;
}

function visitChildren(a: PosedShape, b: PosedShape): void {
  const reach = cutoff.distance;
  if (a.isMesh && b.isMesh) cutoff.distance = reachBetweenMeshes(a, b, reach);
  else if (a.isMesh || b.isMesh) cutoff.distance = reachFromConvex(a.isMesh ? b : a, reach);
  scene.childA = a;
  scene.childB = b;
  forgetPieces();
  forEachPiecePair(a, b, visitPieces);
  if (!cutoff.isStopped) cutoff.distance = reach;
}

/**
 * Returns how many pairs it took. What has sunk through a face is as far from it as it is deep.
 * `canDeepen` lets it give up as soon as the limit proves too shallow.
 */
export function gatherRegions(depthLimit: f64, canDeepen: bool = false): i32 {
  scene.canDeepen = canDeepen;
  scene.isTooShallow = false;
  clearManifolds();
  clearSuspects();
  pairCount = 0;
  scene.depthLimit = depthLimit + scene.tie;
  cutoff.distance = max(scene.widestGap, scene.depthLimit);
  forEachChildPair(scene.a, scene.b, visitChildren);
  return pairCount;
}
